// Rules and problems as lines of Python.
#pragma once

#include "language/script/algebra.hpp"

namespace hdlab::script {

struct PythonLines {
  std::vector<std::string> once;      // a rule's states, or a problem's constants
  std::vector<std::string> repeated;  // a rule's step, or the lines that give a problem's f for a complex x
};

// `reserved` lists the words that Python or the rest of the script needs. Such a name gets an underscore.
std::string pythonName(const std::string& name, std::string_view reserved);

PythonLines pythonOf(const Script& script, const Annotations& annotations, int dimension,
                     std::string_view reserved);

}  // namespace hdlab::script
