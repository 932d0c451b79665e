#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>

namespace tfgd::system {

/// Tasks that run a few at a time, and may add others while they run.
class Jobs {
 public:
  /// Is told its lane, from 0. No two tasks run in one lane at once.
  using Task = std::function<void(std::size_t lane)>;

  void add_last(Task task);
  void add_first(Task task);
  /// Returns when no task is left. Once one throws no other starts, and its exception is thrown
  /// here when those that were running have ended.
  void run(std::size_t lanes);

 private:
  void work(std::size_t lane);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> waiting_;
  std::size_t running_ = 0;
  std::exception_ptr thrown_;
};

}  // namespace tfgd::system
