#pragma once

// What C++23's ranges say in a word, without their cost in compile time.

#include <functional>
#include <type_traits>
#include <vector>

namespace tfgd::inline base {

/// What `make` gives for each item, in order: as a `Made`, if that is named.
template <typename Made = void, typename Items, typename Make>
auto mapped(Items&& items, Make make) {
  using Own = std::remove_cvref_t<std::invoke_result_t<Make, decltype(*std::begin(items))>>;
  std::vector<std::conditional_t<std::is_void_v<Made>, Own, Made>> made;
  made.reserve(std::size(items));
  for (auto&& item : items) made.emplace_back(std::invoke(make, item));
  return made;
}

template <typename Map>
std::vector<typename Map::key_type> keys_in(const Map& map) {
  return mapped(map, &Map::value_type::first);
}

template <typename Item, typename More = std::vector<Item>>
void append(std::vector<Item>& items, const More& more) {
  items.insert(items.end(), std::begin(more), std::end(more));
}

}  // namespace tfgd::inline base
