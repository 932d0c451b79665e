#pragma once

#include <set>

#include "report/html/graphviz.h"
#include "report/html/neighbourhood.h"
#include "snapshot/json_text.h"

namespace tfgd {

/// The chosen nodes and every edge that was ever between them: a `Drawing` of page/data.js.
Json drawing_of(std::string_view kind, const Terrain& terrain, const std::set<NameId>& chosen,
                Graphviz& graphviz);

}  // namespace tfgd
