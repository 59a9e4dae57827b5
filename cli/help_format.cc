#include "cli/help_format.h"

#include "cli/options.h"

namespace fleck::cli {
namespace {

class HelpFormat : public CLI::Formatter {
 public:
  std::string make_help(const CLI::App* app, std::string name,
                        CLI::AppFormatMode /*mode*/) const override {
    const auto positionals =
        app->get_options([](const CLI::Option* option) { return option->get_positional(); });
    std::string text = app->get_description() + "\nUsage: " + name + " [OPTIONS]";
    for (const CLI::Option* const option : positionals) text += " " + make_option_usage(option);
    const auto commands = app->get_subcommands(nullptr);
    text += commands.empty() ? "\n" : " [SUBCOMMAND]\n";
    if (!positionals.empty()) text += make_group("Positionals", true, positionals);
    for (const std::string& group : app->get_groups()) {
      const auto options = app->get_options([&](const CLI::Option* option) {
        return option->get_group() == group && option->nonpositional();
      });
      if (group.empty() || options.empty()) continue;
      const bool is_default = group == app->get_help_ptr()->get_group();
      text += make_group(is_default ? "Options" : group, false, options);
    }
    if (!commands.empty()) text += "\nSubcommands:\n";
    for (const CLI::App* const command : commands)
      text += Entry(command->get_name(), command->get_description());
    return text + "\n" + app->get_footer() + "\n";
  }

  std::string make_option(const CLI::Option* option, bool is_positional) const override {
    return Entry(option->get_name(is_positional, !is_positional) + make_option_opts(option),
                 option->get_description());
  }

 private:
  static std::string Entry(const std::string& name, const std::string& description) {
    const std::string next_line = "\n" + std::string(kHelpColumn, ' ');
    std::string text = "  " + name;
    // One space would not set the name apart from its description.
    text += text.size() + 1 < kHelpColumn ? std::string(kHelpColumn - text.size(), ' ') : next_line;
    for (const char letter : description) text += letter == '\n' ? next_line : std::string{letter};
    return text + "\n";
  }
};

}  // namespace

void UseFleckHelpFormat(CLI::App& app) { app.formatter(std::make_shared<HelpFormat>()); }

}  // namespace fleck::cli
