//===- Term.cpp - Keys and spellings of terms -----------------------------===//

#include "summary/Term.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace odr {

Key TermTable::keyOf(TermKind Kind, StringRef Text,
                     ArrayRef<TermId> Parts) const {
  if (Kind == TermKind::None)
    return 0;
  if (Kind == TermKind::Defaulted || Kind == TermKind::Spelled)
    return key(Parts.front());
  uint64_t Hash = mix(1, static_cast<uint64_t>(Kind));
  if (!Text.empty())
    Hash = mix(Hash, Text);
  for (TermId Operand : Parts)
    Hash = mix(Hash, key(Operand));
  // The top bit stays clear, since hash tables reserve the largest numbers.
  return Hash >> 1;
}

TermId TermTable::add(TermKind Kind, StringRef Text, ArrayRef<TermId> Parts) {
  assert(all_of(Parts, [&](TermId Part) { return Part < size(); }) &&
         "operands come before their users");
  Entries.push_back({keyOf(Kind, Text, Parts), uint32_t(Characters.size()),
                     uint32_t(Text.size()), uint32_t(Operands.size()),
                     uint32_t(Parts.size()), Kind});
  Characters += Text;
  Operands.insert(Operands.end(), Parts.begin(), Parts.end());
  return Entries.size() - 1;
}

TermId TermTable::scopeOf(TermId Id) const {
  Term T = (*this)[Id];
  while (T.Kind == TermKind::Specialization || T.Kind == TermKind::Partial)
    T = (*this)[T.Operands.front()];
  bool Named = T.Kind == TermKind::Name || T.Kind == TermKind::InlineNamespace;
  return Named ? T.Operands.front() : 0;
}

bool TermTable::anyWithin(TermId T, function_ref<bool(TermId)> Visit) const {
  SmallDenseSet<TermId, 16> Seen = {0};
  for (SmallVector<TermId, 16> Pending = {T}; !Pending.empty();) {
    TermId Next = Pending.pop_back_val();
    if (!Seen.insert(Next).second)
      continue;
    if (Visit(Next))
      return true;
    append_range(Pending, (*this)[Next].Operands);
  }
  return false;
}

namespace {

/// Prints in the manner of C's declarators, which grow from the inside out.
class Printer {
public:
  Printer(const TermTable &Terms, bool InFull) : Terms(Terms), InFull(InFull) {}

  /// Shows only so many levels of template arguments, and uses aliases.
  static Printer forMessage(const TermTable &Terms, unsigned Levels) {
    Printer Result(Terms, /*InFull=*/false);
    Result.LevelsLeft = Levels;
    Result.UsesAliases = true;
    return Result;
  }

  std::string print(TermId Id, const std::string &Declarator = "") {
    // Terms share their parts, so a spelling can be exponentially long.
    if (Budget == 0)
      return "...";
    --Budget;

    Term T = Terms[Id];
    switch (T.Kind) {
    case TermKind::Defaulted:
    case TermKind::Partial:
      return print(T.Operands[0], Declarator);
    case TermKind::Pointer:
      return indirect(T.Operands[0], T.Text.str() + Declarator);
    case TermKind::MemberPointer:
      return indirect(T.Operands[0], print(T.Operands[1]) + "::*" + Declarator);
    case TermKind::Array:
      return print(T.Operands[0],
                   Declarator + "[" + print(T.Operands[1]) + "]");
    case TermKind::Function:
      return print(T.Operands[0], Declarator + "(" +
                                      list(T.Operands.drop_front()) + ")" +
                                      T.Text.str());
    case TermKind::Qualified:
      if (isIndirect(T.Operands[0]))
        return print(T.Operands[0], join(T.Text.str(), Declarator));
      return T.Text.str() + " " + print(T.Operands[0], Declarator);
    default:
      return join(simple(T), Declarator);
    }
  }

private:
  std::string simple(const Term &T) {
    switch (T.Kind) {
    case TermKind::InlineNamespace:
      if (!InFull)
        return print(T.Operands[0]);
      [[fallthrough]];
    case TermKind::Name: {
      std::string Scope = print(T.Operands[0]);
      return Scope.empty() ? T.Text.str() : Scope + "::" + T.Text.str();
    }

    case TermKind::Specialization: {
      std::string Template = print(T.Operands[0]);
      if (StringRef(Template).ends_with("<"))
        Template += ' ';
      if (LevelsLeft == 0)
        return Template + "<...>";
      --LevelsLeft;
      std::string Arguments = list(T.Operands.drop_front());
      ++LevelsLeft;
      if (StringRef Kind = Template;
          UsesAliases && Kind.consume_front("std::basic_") &&
          (Arguments == "char" || Arguments == "wchar_t"))
        return (Arguments == "char" ? "std::" : "std::w") + Kind.str();
      return Template + "<" + Arguments + ">";
    }
    case TermKind::Pack:
      return list(T.Operands);
    case TermKind::Parameter: {
      // The name is no part of a parameter's identity, so one is made up.
      auto [Depth, Index] = T.Text.split('.');
      return (Depth == "0" ? "T" : "U") + (Index == "0" ? "" : Index.str());
    }
    case TermKind::Expansion:
      return print(T.Operands[0]) + "...";
    case TermKind::Dependent:
      return "...";
    default:
      return T.Text.str();
    }
  }

  std::string list(ArrayRef<TermId> Items) {
    while (!InFull && !Items.empty() &&
           Terms[Items.back()].Kind == TermKind::Defaulted)
      Items = Items.drop_back();
    std::string Result;
    for (TermId Item : Items) {
      std::string Text = print(Item);
      if (!Result.empty() && !Text.empty())
        Result += ", ";
      Result += Text;
      if (Budget == 0)
        break;
    }
    return Result;
  }

  std::string indirect(TermId Pointee, const std::string &Declarator) {
    TermKind Kind = Terms[Pointee].Kind;
    bool BindsTighter = Kind == TermKind::Array || Kind == TermKind::Function;
    return print(Pointee, BindsTighter ? "(" + Declarator + ")" : Declarator);
  }

  bool isIndirect(TermId Id) const {
    return Terms[Id].Kind == TermKind::Pointer ||
           Terms[Id].Kind == TermKind::MemberPointer;
  }

  static std::string join(const std::string &Type,
                          const std::string &Declarator) {
    if (Declarator.empty() || Declarator.front() == '[')
      return Type + Declarator;
    return Type + " " + Declarator;
  }

  const TermTable &Terms;
  bool InFull;
  bool UsesAliases = false;
  unsigned LevelsLeft = ~0U;
  unsigned Budget = 400;
};

} // namespace

std::string TermTable::print(TermId Id, bool InFull) const {
  return Printer(*this, InFull).print(Id);
}

std::string TermTable::abbreviate(TermId Id) const {
  constexpr size_t LongestWanted = 90;
  constexpr unsigned MostLevels = 6;
  for (unsigned Levels = MostLevels;; --Levels)
    if (std::string Text = Printer::forMessage(*this, Levels).print(Id);
        Text.size() <= LongestWanted || Levels == 0)
      return Text;
}

} // namespace odr
