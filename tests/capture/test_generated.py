"""Seeded stacks and repositories, with Terraform's own output as the oracle."""

import itertools
import json
import random
import re

from harness import TF, Sandbox, findings

TERRAFORM = TF["1.9"]
KEYS = {"": [""], "count = 2": ["[0]", "[1]"], "count = 3": ["[0]", "[1]", "[2]"],
        'for_each = toset(["a", "b"])': ['["a"]', '["b"]'],
        'for_each = toset(["a", "b", "c"])': ['["a"]', '["b"]', '["c"]']}
MODULE = """
variable "input" {}
resource "terraform_data" "inner" { input = var.input }
output "id" { value = terraform_data.inner.id }
"""


class Block:
    """A resource or a module call, which refers to instances of earlier ones."""

    def __init__(self, number, chance, earlier):
        self.address = f"{chance.choice(['terraform_data'] * 2 + ['module'])}.n{number}"
        self.repetition = chance.choice(list(KEYS))
        self.references = {block: chance.choice(KEYS[block.repetition][:2])
                           for block in chance.sample(earlier, min(len(earlier), 2))}

    def text(self):
        kind, name = self.address.split(".")
        opening = (f'module "{name}" {{\nsource = "./m"' if kind == "module"
                   else f'resource "{kind}" "{name}" {{')
        inputs = ", ".join(f"{block.address}{key}.id" for block, key in self.references.items())
        return f"{opening}\n{self.repetition}\ninput = [{inputs}]\n}}\n"


def change_one(blocks, chance):
    block = chance.choice(blocks[1:])
    keyed = [other for other in block.references if other.repetition]
    if keyed and chance.random() < 0.8:
        other = chance.choice(keyed)
        other.repetition = other.repetition.replace("2", "3").replace('"b"]', '"b", "c"]')
        keys = [key for key in KEYS[other.repetition] if key != block.references[other]]
        block.references[other] = chance.choice(keys)
    else:
        del block.references[chance.choice(list(block.references))]


def is_within_one_call(one, other):
    """In different instances of one module call."""
    calls = [re.match(r"(module\.\w+)(\[[^]]*\])", name) for name in (one, other)]
    return all(calls) and calls[0][1] == calls[1][1] and calls[0][2] != calls[1][2]


class Instances(Sandbox):
    def orderings(self, directory):
        """The instances of the apply graph, and every pair of which one waits for the other."""
        self.execute(TERRAFORM, "init", directory=directory)
        self.execute(TERRAFORM, "plan", "-out=saved", directory=directory)
        edges = {}
        graph = self.execute(TERRAFORM, "graph", "-plan=saved", directory=directory)
        for line in graph.split("\n"):
            if edge := re.match(r'\s*"\[root\] (.*)" -> "\[root\] (.*)"', line.replace('\\"', "'")):
                edges.setdefault(edge[1], set()).add(edge[2])
                edges.setdefault(edge[2], set())
        for middle, start in itertools.product(edges, repeat=2):
            if middle in edges[start]:
                edges[start] |= edges[middle]
        instances = {name for name in edges if "terraform_data." in name and "(" not in name}
        return instances, {(one, other) for one in instances for other in edges[one] & instances}

    def test_the_verdict_is_that_of_a_brute_force_reading(self):
        outcomes = set()
        for seed in range(20):
            chance, blocks = random.Random(seed), []
            for number in range(4):
                blocks.append(Block(number, chance, blocks))
            for side in "old", "new":
                self.write({f"{side}{seed}/main.tf": "".join(block.text() for block in blocks),
                            f"{side}{seed}/m/main.tf": MODULE})
                if side == "old":
                    change_one(blocks, chance)
            before, held = self.orderings(f"old{seed}")
            after, holds = self.orderings(f"new{seed}")
            lost = {pair for pair in held - holds
                    if set(pair) <= before & after and not is_within_one_call(*pair)}
            with self.subTest(seed=seed, lost=lost):
                report = self.upgrade(1 if lost else 0, f"new{seed}", f"--old-dir=old{seed}",
                                      "--scenario=create", old=TERRAFORM, new=TERRAFORM)
                outcomes.add((report["verdict"], bool(findings(report, "instance-ordering-lost"))))
        self.assertEqual(outcomes, {("pass", False), ("fail", False), ("fail", True)})


# Ways for a stack to come by a number, each with the file that holds it.
READINGS = (
    ('tonumber(file("${path.module}/../../data/NAME.txt"))', "data/NAME.txt", "1"),
    ('jsondecode(templatefile("../../data/${local.name}.json", {}))', "data/NAME.json", "1"),
    ('sum([for f in fileset("../../sets", "NAME/*") : file("../../sets/${f}")])',
     "sets/NAME/a", "1"),
    ('tonumber(file(join("/", ["..", "..", "joined", local.name])))', "joined/NAME", "1"),
    ('tonumber(file(format("%s/own/%s.md", path.root, "size")))', "stacks/NAME/own/size.md", "1"),
    ('tonumber(file("linked/NAME"))', "elsewhere/NAME", "1"),
    ("var.size", "stacks/NAME/size.auto.tfvars", "size = 1"),
    ("module.outer.size", "modules/inner/main.tf", 'output "size" { value = 1 }'),
)


class Affected(Sandbox):
    def instances(self, stack):
        self.execute(TERRAFORM, "get", directory=stack)
        plan = self.execute(TERRAFORM, "plan", "-no-color", directory=stack)
        return plan.count("will be created")

    def test_whatever_alters_a_plan_affects_its_stack(self):
        chance, sizes = random.Random(1), {}
        self.write({"modules/outer/main.tf": 'module "inner" { source = "../inner" }\n'
                                             'output "size" { value = module.inner.size }'})
        for name in (f"s{number}" for number in range(6)):
            readings = [[part.replace("NAME", name) for part in reading]
                        for reading in chance.sample(READINGS, 4)]
            sizes |= {file: text for _, file, text in readings}
            total = " + ".join(expression for expression, _, _ in readings)
            call = 'module "outer" { source = "../../modules/outer" }' * ("module." in total)
            self.write({f"stacks/{name}/main.tf": f"""{call}
                variable "size" {{ default = 0 }}
                locals {{ name = "{name}" }}
                resource "terraform_data" "n" {{ count = {total} }}"""})
            (self.repo / "stacks" / name / "linked").symlink_to("../../elsewhere")
        self.write(sizes)
        self.commit()
        before = {f"stacks/s{number}": self.instances(f"stacks/s{number}") for number in range(6)}

        spared = 0
        for file, text in sizes.items():
            self.write({file: text.replace("1", "2")})
            rows = json.loads(self.text(0, "stacks", "stacks", "--base=HEAD", "--format=json"))
            for stack in (row["stack"] for row in rows["stacks"] if not row["affected"]):
                spared += 1
                self.assertEqual(self.instances(stack), before[stack], f"{file} alters {stack}")
            self.write({file: text})
        self.assertGreater(spared, len(sizes))
