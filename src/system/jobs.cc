#include "system/jobs.h"

#include <thread>
#include <utility>
#include <vector>

namespace tfgd::system {

void Jobs::add_last(Task task) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(task));
  changed_.notify_one();
}

void Jobs::add_first(Task task) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_front(std::move(task));
  changed_.notify_one();
}

void Jobs::run(std::size_t lanes) {
  {
    std::vector<std::jthread> others;
    for (std::size_t lane = 1; lane < lanes; ++lane) others.emplace_back([=, this] { work(lane); });
    work(0);
  }
  if (thrown_) std::rethrow_exception(thrown_);
}

void Jobs::work(std::size_t lane) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return !waiting_.empty() || running_ == 0; });
    if (waiting_.empty() || thrown_) return;
    const Task task = std::move(waiting_.front());
    waiting_.pop_front();
    ++running_;
    lock.unlock();

    std::exception_ptr thrown;
    try {
      task(lane);
    } catch (...) {
      thrown = std::current_exception();
    }

    lock.lock();
    if (!thrown_) thrown_ = thrown;
    --running_;
    changed_.notify_all();
  }
}

}  // namespace tfgd::system
