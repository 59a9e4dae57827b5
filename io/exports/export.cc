#include "io/exports/export.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/exports/formats.h"
#include "models/text.h"

namespace fleck {
namespace {

struct Format {
  std::string_view name;
  void (*write)(const ExportTask&);
  std::string_view ending;  // Of its files for one frame.
};

constexpr auto kFormats = std::to_array<Format>({{"csv", ExportCsv, ".csv"},
                                                 {"vtk", ExportVtk, ".vtu"},
                                                 {"mat", ExportMat, ".mat"},
                                                 {"hdf5", ExportHdf5, ".h5"},
                                                 {"tiff", ExportTiff, ".tif"},
                                                 {"dice", ExportDice, ".txt"}});

const Format& FindFormat(const std::string& name) {
  const auto* const format = std::ranges::find(kFormats, Lower(name), &Format::name);
  if (format == kFormats.end()) {
    throw InputError(
        fmt::format("there is no export format '{}'; choose from {}", name, ListExportFormats()));
  }
  return *format;
}

std::vector<Column> ChooseColumns(const ExportOptions& options) {
  const std::string_view format = FindFormat(options.format).name;
  if (format == "dice" && !options.columns.empty())
    throw InputError("--columns: DICe's layout has its own");
  std::vector<Column> columns;
  std::vector<std::string_view> names;
  for (const Column& column : Columns()) {
    names.push_back(column.name);
    if (options.columns.empty() && column.is_usual) columns.push_back(column);
  }
  for (const std::string& name : options.columns) {
    const auto column = std::ranges::find(Columns(), Trim(name), &Column::name);
    if (column == Columns().end()) {
      throw InputError(
          fmt::format("--columns: there is no '{}'; choose from {}", name, fmt::join(names, ", ")));
    }
    if (std::ranges::count(columns, column->name, &Column::name) == 0) columns.push_back(*column);
  }
  // The other formats hold these once for each frame, whatever is chosen.
  if (format != "csv")
    std::erase_if(columns, [](const Column& column) { return !column.is_usual; });
  return columns;
}

// Pairs of first and last.
std::vector<std::pair<int, int>> ParseFrames(const std::string& text, int last) {
  const auto number = [&](std::string_view word) {
    const double value = Lower(word) == "last" ? last : ParseNumber(word).value_or(0);
    if (value < 1 || value > kMaxFrames || value != std::floor(value)) {
      throw InputError(fmt::format("--frames {}: give frames from 1, such as 1,5-9,last", text));
    }
    return static_cast<int>(value);
  };
  if (text.empty()) return {{1, last}};
  std::vector<std::pair<int, int>> spans;
  for (const std::string_view piece : SplitText(text, ',')) {
    const std::size_t dash = piece.find_first_of("-:");
    spans.emplace_back(number(piece.substr(0, dash)), number(Trim(piece.substr(dash + 1))));
  }
  return spans;
}

std::vector<int> ChooseFrames(const Results& results, const std::string& text) {
  std::vector<int> frames = results.Frames();
  if (frames.empty()) throw InputError(results.folder().string() + " holds no results");
  const std::vector<std::pair<int, int>> spans = ParseFrames(text, frames.back());
  CheckFrames(text, frames.back());
  std::erase_if(frames, [&](int frame) {
    return std::ranges::none_of(
        spans, [&](const auto& span) { return frame >= span.first && frame <= span.second; });
  });
  return frames;
}

bool IsExported(const std::string& name, const Format& format) {
  const std::optional<int> frame =
      FrameOfName(name.starts_with(kDiceStem) ? "frame_" + name.substr(kDiceStem.size()) : name);
  if (!frame)
    return name == fmt::format("{}{}", kSeriesStem, format.name == "vtk" ? ".pvd" : ".h5");
  const auto names_column = [&](const Column& column) {
    return name == fmt::format("{}_{}{}", FrameStem(*frame), column.name, format.ending);
  };
  return name.ends_with(fmt::format("{:06}{}", *frame, format.ending)) ||
         (format.name == "tiff" && std::ranges::any_of(Columns(), names_column));
}

}  // namespace

std::string ListExportFormats() {
  std::string text;
  for (const Format& format : kFormats) text.append(text.empty() ? "" : ", ").append(format.name);
  return text;
}

void CheckFrames(const std::string& frames, int last) {
  for (const auto& [from, to] : ParseFrames(frames, last)) {
    if (from > to || to > last)
      throw InputError(fmt::format("--frames {}: there are frames 1 to {}", frames, last));
  }
}

void CheckExport(const ExportOptions& options) {
  ChooseColumns(options);
  ParseFrames(options.frames, 1);
}

fs::path Export(const Results& results, const ExportOptions& options, const std::stop_token& stop) {
  const Format& format = FindFormat(options.format);
  const ExportTask task{results,
                        options.folder.empty() ? results.folder() / format.name : options.folder,
                        ChooseFrames(results, options.frames), ChooseColumns(options), stop};
  if (format.name == "tiff" && task.GridStep() == 0) {
    throw InputError("tiff needs a grid, and these results are of --points or --sectors");
  }
  CreateFolder(task.folder);
  format.write(task);
  return task.folder;
}

void RemoveExports(const Results& results) {
  for (const Format& format : kFormats) {
    const fs::path folder = results.folder() / format.name;
    bool removed = false;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
      if (IsExported(entry.path().filename().string(), format)) removed = fs::remove(entry.path());
    }
    RemoveUnfinished(folder);
    if (removed && !fs::is_symlink(folder)) fs::remove(folder, error);  // If it is empty.
  }
}

}  // namespace fleck
