//===- Term.h - Names, types and values as trees --------------------------===//
//
// A term spells an entity without reference to any one translation unit. Equal
// entities have equal keys everywhere, as they would have equal mangled names.
// Unlike a mangled name, a term shares its parts with other terms, prints as
// C++, and can be matched against the pattern of a partial specialization.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_SUMMARY_TERM_H
#define ODR_TIDY_SUMMARY_TERM_H

#include "support/Hash.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <vector>

namespace odr {

/// Identifies a term in every translation unit.
using Key = uint64_t;

/// Identifies a term in one TermTable. Zero is no term.
using TermId = uint32_t;

/// The numbers are part of the summary format: add new kinds at the end.
enum class TermKind : uint8_t {
  None,
  /// Text in the scope {Scope}, which is zero for the global one. Further
  /// operands tell it from its namesakes: a signature, an ABI tag, a number.
  Name,
  /// Like Name, but left out when printing.
  InlineNamespace,
  /// {Template, Arguments...}
  Specialization,
  /// {Specialization, Conditions}: the head of a partial specialization. The
  /// conditions are zero if matching the arguments is all that it asks.
  Partial,
  /// A built-in type or a literal value, spelled by Text. A value may have
  /// {Type}.
  Atom,
  /// {Type} with the qualifiers in Text.
  Qualified,
  /// {Pointee}; Text is "*", "&" or "&&".
  Pointer,
  /// {Pointee, Class}
  MemberPointer,
  /// {Element, Bound}; the bound may be zero.
  Array,
  /// {Result, Parameters...}; Text follows the parameters.
  Function,
  /// {Elements...}
  Pack,
  /// A template parameter, with depth and index in Text. One that stands for a
  /// value of a fixed type has {Type}.
  Parameter,
  /// {Pattern}
  Expansion,
  /// Something that only the compiler can evaluate, told apart by Text.
  Dependent,
  /// A template argument that equals its default: {Argument}. It has the key
  /// of the argument, and is left out when printing.
  Defaulted,
  /// {Value}, printed as the enumerator in Text. It has the key of the value,
  /// since a unit may know an enumeration without its enumerators.
  Spelled,
  Last = Spelled
};

struct Term {
  TermKind Kind;
  llvm::StringRef Text;
  llvm::ArrayRef<TermId> Operands;
};

/// The terms of one translation unit. Operands come before their users.
class TermTable {
public:
  TermTable() { add(TermKind::None, {}, {}); }

  /// Appends a term, whether or not the table has its equal.
  TermId add(TermKind Kind, llvm::StringRef Text,
             llvm::ArrayRef<TermId> Operands);

  /// The key that add() would give the term.
  Key keyOf(TermKind Kind, llvm::StringRef Text,
            llvm::ArrayRef<TermId> Operands) const;

  /// The result points into the table, and lasts until the next add().
  Term operator[](TermId Id) const {
    assert(Id < size() && "the term is from another table");
    const Entry &E = Entries[Id];
    return {E.Kind,
            {Characters.data() + E.TextBegin, E.TextSize},
            {Operands.data() + E.OperandsBegin, E.OperandCount}};
  }

  Key key(TermId Id) const {
    assert(Id < size() && "the term is from another table");
    return Entries[Id].Hash;
  }
  size_t size() const { return Entries.size(); }

  /// Spells the term as C++, such as "Ref<const Actor *>". In full, it has its
  /// default arguments and inline namespaces.
  std::string print(TermId Id, bool InFull = false) const;

  /// Spells the term for a message: with the standard's aliases, such as
  /// "std::string", and without its innermost arguments if it is long.
  std::string abbreviate(TermId Id) const;

  /// The class, function or namespace in which the entity is declared.
  TermId scopeOf(TermId Id) const;

  /// Calls Visit once for T and for each term inside it, until it returns true.
  bool anyWithin(TermId T, llvm::function_ref<bool(TermId)> Visit) const;

private:
  struct Entry {
    Key Hash;
    uint32_t TextBegin, TextSize, OperandsBegin, OperandCount;
    TermKind Kind;
  };
  std::vector<Entry> Entries;
  std::vector<TermId> Operands;
  std::string Characters;
};

} // namespace odr

#endif
