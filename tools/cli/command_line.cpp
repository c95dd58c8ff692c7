#include "tools/cli/command_line.h"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <optional>
#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

/// CLI11's own check lets NaN through, and it reads 060 as octal.
CLI::Validator between(double least, double most) {
  const std::string range = fmt::format("from {} to {}", least, most);
  return {
      [=](std::string& text) {
        while (text.size() > 1 && text[0] == '0' && std::isdigit(static_cast<unsigned char>(text[1])) != 0)
          text.erase(0, 1);
        double value = 0.0;
        const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
        return fits ? std::string() : fmt::format("'{}' is not a number {}", printable(text), range);
      },
      range};
}

void require_text(const std::string& text) {
  if (text.empty()) throw Error("it is empty");
}

}  // namespace

Option Option::required() {
  return Option(*option_->required());
}

Option Option::type(const std::string& name) {
  return Option(*option_->type_name(name));
}

Option Option::show_default() {
  return Option(*option_->capture_default_str());
}

Option Option::show_default(const std::string& words) {
  return Option(*option_->default_str(words));
}

Option Option::one_of(const std::vector<std::string>& words) {
  return Option(*option_->check(CLI::IsMember(words)));
}

Option Option::excludes(Option other) {
  return Option(*option_->excludes(other.option_));
}

Option Option::goes_with(Option other) {
  other.option_->needs(option_);
  return Option(*option_->needs(other.option_));
}

Option Option::checked_by(std::function<void(const std::string&)> check) {
  return Option(*option_->check([check = std::move(check)](const std::string& text) {
    try {
      check(text);
      return std::string();
    } catch (const Error& error) {
      return printable(error.what());
    }
  }));
}

bool Option::given() const {
  return option_->count() > 0;
}

std::string Option::name() const {
  return option_->get_single_name();
}

bool Option::has_type(const std::string& name) const {
  return option_->get_type_name().starts_with(name);
}

bool Option::is_list() const {
  return option_->get_expected_max() > 1;
}

std::vector<std::string> Option::values() const {
  return option_->results();
}

void Option::supply(const std::vector<std::string>& values) {
  try {
    for (const std::string& value : values) option_->add_result(value);
    option_->run_callback();
  } catch (const CLI::ConversionError&) {
    throw Error(fmt::format("{} is not {}", excerpt(values.back()),
                            option_->get_expected_min() == 0 ? "true or false" : "a whole number"));
  } catch (const CLI::Error& error) {
    const std::string_view message = error.what();
    const std::string start = option_->get_name() + ": ";
    throw Error(std::string(message.substr(message.starts_with(start) ? start.size() : 0)));
  }
}

std::vector<Option> Subcommand::options() const {
  std::vector<Option> options;
  for (CLI::Option* option : app_->get_options()) {
    if (option != app_->get_help_ptr()) options.emplace_back(*option);
  }
  return options;
}

Option Subcommand::flag(const std::string& name, bool& value, const std::string& help) {
  return Option(*app_->add_flag(name, value, help));
}

template <typename Text>
Option Subcommand::text(const std::string& name, Text& value, const std::string& help) {
  CLI::Option& option = *app_->add_option(name, value, help);
  if (name.starts_with('-')) option.allow_extra_args(false);  // A flag is repeated to give several values.
  return Option(option);
}

template <typename Text>
Option Subcommand::name(const std::string& name, Text& value, const std::string& type,
                        const std::string& help) {
  return text(name, value, help).type(type).checked_by(require_text);
}

template <typename Number>
Option Subcommand::number(const std::string& name, Number& value, const std::string& help) {
  return Option(*app_->add_option(name, value, help));
}

template <typename Number>
Option Subcommand::number(const std::string& name, Number& value, double least, double most,
                          const std::string& help) {
  return Option(*app_->add_option(name, value, help)->transform(between(least, most)));
}

Option Subcommand::custom(const std::string& name, const std::function<void(const std::string&)>& take,
                          const std::string& help) {
  return Option(*app_->add_option_function<std::string>(name, take, help));
}

void Subcommand::checked_by(std::function<void()> check) {
  app_->parse_complete_callback([check = std::move(check)] {
    try {
      check();
    } catch (const Error& error) {
      throw CLI::ValidationError(printable(error.what()));
    }
  });
}

void Subcommand::runs(std::function<void()> run) {
  app_->final_callback(std::move(run));
}

void Subcommand::exits_with(std::function<int()> run) {
  runs([exit_code = exit_code_, run = std::move(run)] { *exit_code = run(); });
}

CommandLine::CommandLine(const std::string& program, const std::string& version,
                         const std::string& description)
    : app_(std::make_unique<CLI::App>(description, program)) {
  app_->set_version_flag("--version", program + " " + version);
  app_->require_subcommand(1);
}

CommandLine::~CommandLine() = default;

Subcommand CommandLine::add(const std::string& name, const std::string& help) {
  return {*app_->add_subcommand(name, help), exit_code_};
}

int CommandLine::run(int argc, char** argv) {
  if (argc > 1 && argv[1][0] != '-') {
    std::vector<std::string> commands;
    for (const CLI::App* command : app_->get_subcommands(nullptr)) commands.push_back(command->get_name());
    if (std::ranges::find(commands, argv[1]) == commands.end()) {
      std::cerr << printable(unknown_name("command", argv[1], commands)) << '\n';
      return kExitBadUsage;
    }
  }

  try {
    app_->parse(argc, argv);  // Runs the chosen command.
  } catch (const CLI::ParseError& error) {
    return app_->exit(error) == 0 ? 0 : kExitBadUsage;
  } catch (const BadUsage& error) {
    std::cerr << printable(error.what()) << '\n';
    return kExitBadUsage;
  }
  return exit_code_;
}

// The types that options have. A new one needs a line here.

using Words = const std::string&;

template Option Subcommand::text(Words, std::string&, Words);
template Option Subcommand::text(Words, std::optional<std::string>&, Words);
template Option Subcommand::text(Words, std::filesystem::path&, Words);
template Option Subcommand::text(Words, std::vector<std::string>&, Words);

template Option Subcommand::name(Words, std::string&, Words, Words);
template Option Subcommand::name(Words, std::filesystem::path&, Words, Words);
template Option Subcommand::name(Words, std::vector<std::string>&, Words, Words);

template Option Subcommand::number(Words, std::uint64_t&, Words);
template Option Subcommand::number(Words, std::optional<double>&, Words);

template Option Subcommand::number(Words, int&, double, double, Words);
template Option Subcommand::number(Words, std::int64_t&, double, double, Words);
template Option Subcommand::number(Words, std::uint32_t&, double, double, Words);
template Option Subcommand::number(Words, std::size_t&, double, double, Words);
template Option Subcommand::number(Words, double&, double, double, Words);
template Option Subcommand::number(Words, std::optional<double>&, double, double, Words);

}  // namespace footfall
