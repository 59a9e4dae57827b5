#include "io/hdf5.h"

#include <thread>

namespace fleck::hdf5 {

H5::StrType TextType() {
  const H5::StrType type(H5::PredType::C_S1, H5T_VARIABLE);
  type.setCset(H5T_CSET_UTF8);
  return type;
}

void SetText(const H5::H5Object& object, const std::string& name, const std::string& text) {
  object.createAttribute(name, TextType(), H5::DataSpace()).write(TextType(), text);
}

namespace {

H5::Attribute Single(const H5::H5Object& object, const std::string& name) {
  const H5::Attribute attribute = object.openAttribute(name);
  if (attribute.getSpace().getSimpleExtentNpoints() != 1) {
    throw InputError("its attribute " + name + " is not one value");
  }
  return attribute;
}

}  // namespace

std::string GetText(const H5::H5Object& object, const std::string& name) {
  const H5::Attribute attribute = Single(object, name);
  std::string text;
  attribute.read(attribute.getStrType(), text);
  return text;
}

double GetNumber(const H5::H5Object& object, const std::string& name) {
  double value = 0;
  Single(object, name).read(TypeOf<double>(), &value);
  return value;
}

H5::H5File NewInMemory() {
  const H5::FileAccPropList access;
  access.setCore(std::size_t{1} << 20, false);
  // HDF5 tells open files apart by name, and tries to open one of that name first.
  const std::size_t thread = std::hash<std::thread::id>()(std::this_thread::get_id());
  return {"fleck-in-memory-" + std::to_string(thread), H5F_ACC_TRUNC,
          H5::FileCreatPropList::DEFAULT, access};
}

std::string BytesOf(const H5::H5File& file) {
  file.flush(H5F_SCOPE_GLOBAL);
  std::string bytes(std::max<ssize_t>(H5Fget_file_image(file.getId(), nullptr, 0), 0), '\0');
  if (H5Fget_file_image(file.getId(), bytes.data(), bytes.size()) <= 0) {
    throw H5::FileIException("BytesOf", "H5Fget_file_image failed");
  }
  return bytes;
}

}  // namespace fleck::hdf5
