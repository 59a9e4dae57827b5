// A TIFF file and its pages, through libtiff.
#include <cstdio>

#include "io/pictures/formats.h"
#include "io/pictures/tiff_page.h"
#include "models/errors.h"
#include "models/field.h"
#include "models/text.h"

namespace fleck {
namespace {

class TiffFile final : public PictureFile {
 public:
  explicit TiffFile(const std::filesystem::path& path) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
        TIFFOpenOptionsAlloc(), &TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), Record, &message_);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), Record, nullptr);
    // Not mapped: a file that shrinks while it is mapped kills the process.
    tiff_.reset(TIFFOpenExt(path.c_str(), "rm", options.get()));
    if (!tiff_) Fail();
    pages_.push_back(TIFFCurrentDirOffset(tiff_.get()));
    // ImageJ's stacks have their frame interval, in seconds unless they name a unit.
    const char* text = nullptr;
    TIFFGetField(tiff_.get(), TIFFTAG_IMAGEDESCRIPTION, &text);
    double unit = 1;
    for (const std::string_view line : SplitText(text != nullptr ? text : "", '\n')) {
      if (line.starts_with("finterval=")) interval_ = ParseNumber(line.substr(line.find('=') + 1));
      if (line.starts_with("images="))
        claimed_ = ParseNumber(line.substr(line.find('=') + 1)).value_or(1);
      if (line.starts_with("tunit=") && line != "tunit=sec")
        unit = line == "tunit=ms" ? 1e-3 : kNan;
    }
    if (interval_) *interval_ *= unit;
  }

  double Time(int page) override { return page * interval_.value_or(kNan); }

  int CountPages() override {
    FindPages(kMaxFrames + 1);
    if (pages_.size() == 1 && claimed_ > 1) {
      throw InputError(
          "this ImageJ stack lists only its first picture; save it as an image sequence");
    }
    return static_cast<int>(pages_.size());
  }

  PictureSize Size(int page) override { return TiffPageSize(Turn(page)); }

  Image Read(int page) override {
    std::optional<Image> image = ReadTiffPage(Turn(page));
    if (!image) Fail();
    return std::move(*image);
  }

 private:
  static constexpr std::uint64_t kBroken = 0;

  static int Record(TIFF* /*tiff*/, void* message, const char* /*module*/, const char* format,
                    va_list values) {
    if (message == nullptr) return 1;
    std::array<char, 256> text{};
    if (std::vsnprintf(text.data(), text.size(), format, values) > 0) {
      *static_cast<std::string*>(message) = text.data();
    }
    return 1;
  }

  [[noreturn]] void Fail() const {
    throw InputError("the picture is damaged or cut short" +
                     (message_.empty() ? "" : ": " + message_));
  }

  // Thumbnails and masks are no pages. A chain that breaks ends in a page that cannot be read.
  void FindPages(int last) {
    if (found_all_ || last < std::ssize(pages_)) return;
    Select(pages_.back());
    while (!found_all_ && last >= std::ssize(pages_)) {
      found_all_ = TIFFLastDirectory(tiff_.get()) != 0;
      if (found_all_) break;
      std::uint32_t type = 0;
      if (TIFFReadDirectory(tiff_.get()) == 0) {
        pages_.push_back(kBroken);
        found_all_ = true;
      } else if (TIFFGetField(tiff_.get(), TIFFTAG_SUBFILETYPE, &type) == 0 ||
                 (type & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0) {
        pages_.push_back(TIFFCurrentDirOffset(tiff_.get()));
      }
    }
    current_ = kBroken;
  }

  void Select(std::uint64_t offset) {
    if (offset == kBroken) Fail();
    if (offset != current_.value_or(pages_.front()) &&
        TIFFSetSubDirectory(tiff_.get(), offset) == 0) {
      current_ = kBroken;
      Fail();
    }
    current_ = offset;
  }

  TIFF* Turn(int page) {
    FindPages(page);
    if (page >= std::ssize(pages_)) throw InputError("the file has no such page");
    Select(pages_[page]);
    return tiff_.get();
  }

  std::string message_;  // libtiff's last error.
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, &TIFFClose};
  std::vector<std::uint64_t> pages_;  // Where their directories are.
  std::optional<std::uint64_t> current_;
  std::optional<double> interval_;
  double claimed_ = 1;  // Pages, by ImageJ's description.
  bool found_all_ = false;
};

}  // namespace

std::unique_ptr<PictureFile> OpenTiff(const std::filesystem::path& path) {
  return std::make_unique<TiffFile>(path);
}

}  // namespace fleck
