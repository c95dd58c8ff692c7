#pragma once

#include <csignal>
#include <ctime>
#include <exception>
#include <functional>
#include <iostream>
#include <optional>
#include <type_traits>

#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shared/asset/error.h"

namespace footfall {

/// A copy of this process, which gives one answer and lives until this is destroyed. gRPC does not survive a
/// fork, so the parent must never start it.
template <typename Answer>
class ChildProcess {
  static_assert(std::is_trivially_copyable_v<Answer>);

 public:
  using Reply = std::function<void(const Answer&)>;

  /// `name` is what a profiler shows. With `core`, all its threads keep to that one of the parent's cores.
  ChildProcess(const char* name, std::optional<std::size_t> core,
               const std::function<void(const Reply&)>& work) {
    int ends[2];
    pid_ = pipe(ends) == 0 ? fork() : -1;
    if (pid_ < 0) throw Error("cannot start a process");
    if (pid_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      prctl(PR_SET_NAME, name);
      if (core) keep_to(*core);
      run(work, ends[1]);
    }
    close(ends[1]);
    const bool answered = read(ends[0], &answer_, sizeof answer_) == sizeof answer_;
    close(ends[0]);
    if (answered) return;
    end();
    throw Error(std::string("the ") + name + " failed");
  }

  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { end(); }

  [[nodiscard]] const Answer& answer() const { return answer_; }

  /// Of all its threads, in the kernel too. Any process may ask.
  [[nodiscard]] double processor_seconds() const {
    clockid_t clock = 0;
    timespec time{};
    if (clock_getcpuclockid(pid_, &clock) != 0 || clock_gettime(clock, &time) != 0)
      throw Error("cannot read a process's clock");
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
  }

 private:
  [[noreturn]] static void run(const std::function<void(const Reply&)>& work, int to_parent) {
    try {
      work([&](const Answer& answer) {
        if (write(to_parent, &answer, sizeof answer) != sizeof answer) throw Error("cannot answer");
      });
    } catch (const std::exception& error) {
      std::cerr << error.what() << '\n';
    }
    _exit(0);
  }

  static void keep_to(std::size_t core) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return;
    const std::size_t wanted = core % static_cast<std::size_t>(CPU_COUNT(&cores));
    for (std::size_t i = 0, seen = 0; i < CPU_SETSIZE; ++i) {
      if (CPU_ISSET(i, &cores) && seen++ != wanted) CPU_CLR(i, &cores);
    }
    sched_setaffinity(0, sizeof cores, &cores);
  }

  void end() const {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }

  pid_t pid_ = 0;
  Answer answer_{};
};

}  // namespace footfall
