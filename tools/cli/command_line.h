#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "shared/asset/error.h"

// The few kinds of option that the commands have. They hide CLI11, which is slow to compile.

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace footfall {

inline constexpr int kExitFailure = 1;  ///< Bad input, or a run that failed.
inline constexpr int kExitBadUsage = 2;

/// From a command that is running, it gives kExitBadUsage.
class BadUsage : public Error {
 public:
  using Error::Error;
};

/// A flag or an argument that a command has declared.
class Option {
 public:
  explicit Option(CLI::Option& option) : option_(&option) {}

  Option required();

  /// What `--help` calls its value, such as FILE.
  Option type(const std::string& name);

  /// Has `--help` give the value that it holds at present, or else these words.
  Option show_default();
  Option show_default(const std::string& words);

  Option one_of(const std::vector<std::string>& words);
  Option excludes(Option other);

  /// Neither may be given without the other.
  Option goes_with(Option other);

  /// An Error that `check` throws for a value is bad usage.
  Option checked_by(std::function<void(const std::string&)> check);

  [[nodiscard]] bool given() const;

  /// With no dashes, such as view-radius; or a positional argument's.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool has_type(const std::string& name) const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] std::vector<std::string> values() const;  ///< As they were given.

  /// Sets one that was not given, as if it had been. Throws Error if a value is not fit for it.
  void supply(const std::vector<std::string>& values);

 private:
  CLI::Option* option_;
};

/// One command, such as `serve`. A name that starts with no dash is a positional argument.
/// Options are set in the order in which they were declared, and only if they are given.
class Subcommand {
 public:
  Subcommand(CLI::App& app, int& exit_code) : app_(&app), exit_code_(&exit_code) {}

  Option flag(const std::string& name, bool& value, const std::string& help);

  /// `Text` is a string or a path, an optional string, or a vector of strings.
  template <typename Text>
  Option text(const std::string& name, Text& value, const std::string& help);

  /// Text that names something, and so is not empty: an unset shell variable must not pass for leaving it
  /// out.
  template <typename Text>
  Option name(const std::string& name, Text& value, const std::string& type, const std::string& help);

  template <typename Number>
  Option number(const std::string& name, Number& value, const std::string& help);

  template <typename Number>
  Option number(const std::string& name, Number& value, double least, double most, const std::string& help);

  /// Calls `take` with its value.
  Option custom(const std::string& name, const std::function<void(const std::string&)>& take,
                const std::string& help);

  /// One of a few words.
  template <typename Value, typename Meaning>
  Option choice(const std::string& name, Value& value, const std::map<std::string, Meaning>& meanings,
                const std::string& help) {
    std::vector<std::string> words;
    for (const auto& [word, meaning] : meanings) words.push_back(word);
    const auto take = [&value, meanings](const std::string& word) { value = meanings.at(word); };
    return custom(name, take, help).one_of(words);
  }

  /// All but --help.
  [[nodiscard]] std::vector<Option> options() const;

  /// Once all are set. An Error that `check` throws is bad usage.
  void checked_by(std::function<void()> check);

  void runs(std::function<void()> run);

  /// For a command that chooses its exit code.
  void exits_with(std::function<int()> run);

 private:
  CLI::App* app_;
  int* exit_code_;
};

class CommandLine {
 public:
  CommandLine(const std::string& program, const std::string& version, const std::string& description);
  ~CommandLine();

  [[nodiscard]] Subcommand add(const std::string& name, const std::string& help);

  /// Runs the command that the arguments choose, and gives the exit code. What that throws passes through.
  [[nodiscard]] int run(int argc, char** argv);

 private:
  std::unique_ptr<CLI::App> app_;
  int exit_code_ = 0;
};

}  // namespace footfall
