// What an editor shows of a rule or a problem, whatever the document that it is in.
#pragma once

#include "language/script/typeset.hpp"

namespace hdlab::script {

struct TextReading {
  std::optional<Error> error;  // with one, all else is empty
  std::vector<Error> remarks;
  std::vector<TypesetLine> lines;
  std::vector<std::string> parameters;  // the names that need a number, in order of appearance
  std::vector<std::string> freeNames;   // all that are read and never assigned
  std::set<std::string> assigned, called;
};

TextReading readText(const std::string& text, Genre genre);

// A word with a meaning of its own.
struct Word {
  enum Kind : std::uint8_t { kKeyword, kGiven, kFunction };

  std::string_view name;
  Kind kind;
  std::string_view arguments;
  std::string help;
};

std::vector<Word> vocabulary(Genre genre);

}  // namespace hdlab::script
