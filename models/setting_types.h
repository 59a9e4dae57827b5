// How each type of setting is read and written. Used by the table in settings.cc.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "models/errors.h"
#include "models/settings.h"
#include "models/text.h"

namespace fleck::setting_types {

// A type has Describe(), Write(value), and Read(text), which throws InputError with the reason.

template <class T>
struct Number {
  T low;
  T high;
  std::string_view unit = {};

  [[nodiscard]] std::string Describe() const {
    return fmt::format("{} to {}{}{}", low, high, unit.empty() ? "" : " ", unit);
  }
  static SettingValue Write(T value) {
    return static_cast<std::conditional_t<std::is_integral_v<T>, std::int64_t, double>>(value);
  }
  [[nodiscard]] T Read(std::string_view text) const {
    const std::optional<double> value = ParseNumber(text);
    const bool fits = value && *value >= low && *value <= high;
    if (!fits || (std::is_integral_v<T> && *value != std::floor(*value))) {
      throw InputError(fmt::format("give a {} from {}",
                                   std::is_integral_v<T> ? "whole number" : "number", Describe()));
    }
    return static_cast<T>(*value);
  }
};

template <class Enum>
struct Choice {
  std::vector<std::string_view> words;  // In the enum's order.

  [[nodiscard]] std::string Describe() const { return fmt::format("{}", fmt::join(words, ", ")); }
  [[nodiscard]] SettingValue Write(Enum value) const {
    return std::string(words.at(static_cast<std::size_t>(value)));
  }
  [[nodiscard]] Enum Read(std::string_view text) const {
    const auto word = std::ranges::find(words, Lower(Trim(text)));
    if (word == words.end()) throw InputError("choose one of " + Describe());
    return static_cast<Enum>(word - words.begin());
  }
};

// Another type, or a word that stands for no value.
template <class Type>
struct OrWord {
  std::string_view word;
  Type type;

  [[nodiscard]] std::string Describe() const {
    return fmt::format("{}, or {}", word, type.Describe());
  }
  template <class T>
  [[nodiscard]] SettingValue Write(const std::optional<T>& value) const {
    return value ? type.Write(*value) : std::string(word);
  }
  [[nodiscard]] auto Read(std::string_view text) const -> std::optional<decltype(type.Read(text))> {
    if (Lower(Trim(text)) == word) return std::nullopt;
    return type.Read(text);
  }
};

struct Text {
  std::string_view form;

  [[nodiscard]] std::string Describe() const { return std::string(form); }
  static SettingValue Write(const std::string& value) { return value; }
  static std::string Read(std::string_view text) { return std::string(Trim(text)); }
};

struct Path {
  static std::string Describe() { return "a file"; }
  static SettingValue Write(const std::filesystem::path& value) { return value.string(); }
  static std::filesystem::path Read(std::string_view text) { return text; }
};

struct GuessText {
  static std::string Describe() { return "zero, or u,v[,degrees]"; }
  static SettingValue Write(const Guess& guess) {
    if (guess == Guess{}) return "zero";
    return fmt::format("{},{},{}", guess.u, guess.v, guess.degrees);
  }
  static Guess Read(std::string_view text) {
    if (Lower(Trim(text)) == "zero") return {};
    const std::vector<double> n = ParseNumbers(text);
    const bool fits = std::ranges::all_of(n, [](double value) { return std::abs(value) <= 1e5; });
    if (!fits || n.size() < 2 || n.size() > 3) throw InputError("give auto, " + Describe());
    return {.u = n[0], .v = n[1], .degrees = n.size() == 3 ? n[2] : 0};
  }
};

struct RangeText {
  static std::string Describe() { return "FIRST:LAST, of which either may be left out"; }
  static SettingValue Write(const PictureRange& range) {
    return fmt::format("{}:{}", range.first, range.last ? std::to_string(*range.last) : "");
  }
  static PictureRange Read(std::string_view text) {
    const std::vector<std::string_view> ends = SplitText(text, ':');
    if (ends.size() != 2) throw InputError("give " + Describe());
    const Number<int> place{0, 1'000'000'000};
    PictureRange range{ends[0].empty() ? 0 : place.Read(ends[0])};
    if (!ends[1].empty()) range.last = place.Read(ends[1]);
    if (range.last.value_or(range.first) < range.first)
      throw InputError("it ends before it begins");
    return range;
  }
};

struct SectorsText {
  static std::string Describe() { return "AxB, such as 1x1 or 3x12"; }
  static SettingValue Write(const SectorGrid& grid) {
    return fmt::format("{}x{}", grid.across, grid.down);
  }
  static SectorGrid Read(std::string_view text) {
    const std::string lower = Lower(text);
    const std::vector<std::string_view> counts = SplitText(lower, 'x');
    if (counts.size() != 2) throw InputError("give " + Describe());
    const Number<int> count{1, 1000};
    return {count.Read(counts[0]), count.Read(counts[1])};
  }
};

// The type of `member` decides nothing: `type` reads and writes it.
template <class Member, class Type>
SettingSpec Declare(std::string_view name, std::string_view group, Member Settings::* member,
                    const Type& type, std::string_view help) {
  return {.name = name,
          .group = group,
          .help = help,
          .values = type.Describe(),
          .kind = std::is_same_v<Type, Path> ? SettingSpec::Kind::kPath : SettingSpec::Kind::kValue,
          .get = [=](const Settings& settings) { return type.Write(settings.*member); },
          .parse = [=](Settings& settings,
                       const SettingValue& value) { settings.*member = type.Read(ToText(value)); }};
}

inline SettingSpec DeclareShapes(std::string_view name, std::string_view group,
                                 std::vector<Shape> Settings::* member, std::string_view help) {
  using List = std::vector<std::string>;
  const auto get = [=](const Settings& settings) {
    List texts;
    for (const Shape& shape : settings.*member) texts.push_back(shape.ToText());
    return SettingValue(texts);
  };
  const auto parse = [=](Settings& settings, const SettingValue& value) {
    const auto* const list = std::get_if<List>(&value);
    (settings.*member).clear();
    for (const std::string& text : list != nullptr ? *list : List{ToText(value)}) {
      (settings.*member).push_back(Shape::Parse(text));
    }
  };
  return {.name = name,
          .group = group,
          .help = help,
          .values = "x0,y0,x1,y1, circle:cx,cy,r, annulus:cx,cy,r0,r1 or polygon:x,y,...",
          .kind = SettingSpec::Kind::kList,
          .get = get,
          .parse = parse};
}

}  // namespace fleck::setting_types
