"""The kinds of template, the patterns and the gates that programs are drawn from."""

from dataclasses import dataclass

# Standard headers would cost a hundred times the rest of a program.
PRELUDE = """\
using Int = int;
template <bool> struct EnableIfImpl {};
template <> struct EnableIfImpl<true> { using type = void; };
template <bool B> using EnableIf = typename EnableIfImpl<B>::type;
template <class...> using VoidT = void;
template <bool, class A, class B> struct Conditional { using type = A; };
template <class A, class B> struct Conditional<false, A, B> { using type = B; };
template <bool B> struct Bool { static constexpr bool value = B; };
template <class T> T &lvalue();
template <class...> struct List {};
template <class...> struct Set {};
template <class, int> struct Vec {};
template <class T> struct Optional { union { char none; T some; }; bool engaged; };
template <class A, class B> struct Pair { A first; B second; };"""


@dataclass(frozen=True)
class Kind:
    """How to declare, specialize and use one kind of template.

    $seen witnesses a choice as a declaration, and $times as a factor of an initializer.
    """

    name: str
    value: str
    primary: str
    explicit: str
    partial: str = ""
    # For an explicit specialization that one source file defines.
    declaration: str = ""
    is_type: bool = False
    is_constant: bool = False
    # The first argument is the enclosing class template's.
    has_owner: bool = False


CLASS = Kind(
    "$X<$args>", "$X<$args>::value",
    "template <$params> struct $X {$body $seen };",
    "template <> struct $X<$args> {$body };",
    "template <$params>$requires struct $X<$args> {$body $seen };",
    is_type=True, is_constant=True)
VARIABLE = Kind(
    "$X<$args>", "$X<$args>",
    "template <$params> inline constexpr int $X = $n $times;",
    "template <> inline constexpr int $X<$args> = $n;",
    "template <$params>$requires inline constexpr int $X<$args> = $n $times;",
    is_constant=True)
KINDS = [CLASS] * 7 + [VARIABLE] * 2 + [
    Kind("$X<$first>::Cell<$rest>", "$X<$first>::Cell<$rest>::value",
         "template <class K> struct $X { $opened\n"
         "template <$params> struct Cell {$body $seen };\n};",
         "template <> template <> struct $X<$first>::Cell<$rest> {$body };",
         "template <class K> template <$params>$requires struct $X<K>::Cell<$args> {$body $seen };",
         is_type=True, is_constant=True, has_owner=True),
    Kind("$X::Cell<$args>", "$X::Cell<$args>::value",
         "struct $X { template <$params> struct Cell {$body $seen }; };",
         "template <> struct $X::Cell<$args> {$body };",
         "template <$params>$requires struct $X::Cell<$args> {$body $seen };",
         is_type=True, is_constant=True),
    Kind("$X::rank<$args>", "$X::rank<$args>",
         "struct $X { template <$params> static constexpr int rank = $n $times; };",
         "template <> inline constexpr int $X::rank<$args> = $n;",
         "template <$params>$requires inline constexpr int $X::rank<$args> = $n $times;",
         is_constant=True),
    Kind("$X<$args>", "$X<$args>()",
         "template <$params> int $X() { $seen return $n; }",
         "template <> $inline int $X<$args>() { return $n; }",
         declaration="template <> int $X<$args>();"),
    Kind("$X<$args>", "$X<$args>()",
         "template <$params> int $X();",
         "template <> $inline int $X<$args>() { return $n; }",
         declaration="template <> int $X<$args>();"),
    Kind("$X<$args>", "$X<$args>()",
         "template <$params> constexpr int $X() { $seen return $n; }",
         "template <> constexpr int $X<$args>() { return $n; }",
         is_constant=True),
    Kind("$X::get<$args>", "$X().get<$args>()",
         "struct $X { template <$params> int get() { $seen return $n; } };",
         "template <> $inline int $X::get<$args>() { return $n; }",
         declaration="template <> int $X::get<$args>();"),
    Kind("$X<$args>::get", "$X<$args>().get()",
         "template <$params> struct $X { int get() const { $seen return $n; } };",
         "template <> $inline int $X<$args>::get() const { return $n; }",
         declaration="template <> int $X<$args>::get() const;"),
    Kind("$X<$args>::count", "$X<$args>::count",
         "template <$params> struct $X { static int count; };\n"
         "template <$params> int $X<$args>::count = $n $times;",
         "template <> $inline int $X<$args>::count = $n;",
         declaration="template <> int $X<$args>::count;"),
    Kind("$X<$args>::Node", "$X<$args>::Node::value",
         "template <$params> struct $X { struct Node {$body $seen }; };",
         "template <> struct $X<$args>::Node {$body };",
         is_type=True, is_constant=True),
]


@dataclass(frozen=True)
class Pattern:
    """A partial specialization, and arguments over $A and $B that match it or nearly do."""

    params: str
    args: str
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Signature:
    params: str
    args: str
    patterns: tuple[Pattern, ...]


ANY = Pattern("class T", "T", ("$A", "$A", "$B"))
POINTER = Pattern("class T", "T *", ("$A *", "const $A *", "$B *", "$A *const"))
UNARY = Signature("class T", "T", (
    POINTER,
    Pattern("class T", "const T *", ("const $A *", "$A *", "const volatile $A *")),
    Pattern("class T", "T **", ("$A **", "$A *const *")),
    Pattern("class T", "const T", ("const $A", "$A *const", "const $A *", "const int[2]")),
    Pattern("class T", "T &", ("$A &", "const $A &", "$A &&")),
    Pattern("class T", "T &&", ("$A &&", "$A &")),
    Pattern("class T, unsigned long N", "T[N]", ("$A *[3]", "int[2][3]", "char[]")),
    Pattern("class T", "T[2]", ("$A *[2]", "const char[2]", "int[3][2]")),
    Pattern("class T", "T[]", ("int[]", "int[1]")),
    Pattern("class R, class... P", "R(P...)", ("int($A &)", "$A *()", "int() noexcept")),
    Pattern("class R, class P", "R (*)(P)", ("int (*)($A *)", "int (*)(int, ...)", "int(char)")),
    Pattern("class M, class C", "M C::*", ("int Base::*", "int (Base::*)() const", "int *")),
    Pattern("class... P", "List<P...>", ("List<>", "List<$A, $B>", "Set<$A>", "const List<$A>")),
    Pattern("class T", "List<T, T>", ("List<$A, $A>", "List<$A, $B>", "List<$A, const $A>")),
    Pattern("class T, class... P", "List<T *, P...>", ("List<$A *>", "List<$A, $B *>", "List<>")),
    Pattern("class... P", "List<P *...>", ("List<$A *, $B *>", "List<$A *, $B>", "List<>")),
    Pattern("class T", "List<Set<T>>", ("List<Set<$A>>", "Set<List<$A>>", "List<Set<$A, $B>>")),
    Pattern("template <class...> class C, class T", "C<T>", ("Set<$A>", "List<$A, $B>", "$A")),
    Pattern("template <class...> class C, class... P", "C<P...>", ("Set<$A, $B>", "Vec<$A, 2>")),
    Pattern("class T, int N", "Vec<T, N>", ("Vec<$A, 2>", "Vec<$A, 2> *")),
    Pattern("class T", "Vec<T, 4>", ("Vec<$A, 4>", "Vec<$A, -4>")),
    Pattern("class T, long N", "Vec<T, N>", ("Vec<$A, 2>",)),
    Pattern("class T, auto N", "Vec<T *, N>", ("Vec<$A *, 2>", "Vec<$A, 2>")),
))
SIGNATURES = [UNARY] * 5 + [
    Signature("class T, class U", "T, U", (
        Pattern("class T", "T, T", ("$A, $A", "$A, $B", "$A *, $A *")),
        Pattern("class T", "T, int", ("$A, int", "$A, long", "$A, const int")),
        Pattern("class T", "T *, T", ("$A *, $A", "const $A *, $A", "$A *, $B")),
        Pattern("class T, class U", "T *, U *", ("$A *, $B *", "$A *, $B")))),
    Signature("class T, int N", "T, N", (
        Pattern("class T", "T, 0", ("$A, 0", "$A, 1")),
        Pattern("int N", "char, N", ("char, 3", "signed char, 3")),
        Pattern("class T, int N", "Vec<T, N>, N", ("Vec<$A, 2>, 2", "Vec<$A, 2>, 3")),
        Pattern("class T, int N", "Vec<T, N + 1>, N", ("Vec<$A, 3>, 2", "Vec<$A, 4>, 2")))),
    Signature("class T, auto V", "T, V", (
        Pattern("class T, auto V", "T *, V", ("$A *, 1", "$A *, true", "$A, 'a'")),
        Pattern("class T", "T &, 'a'", ("$A &, 'a'", "$A &, 'b'")))),
    Signature("class... Ts", "Ts...", (
        Pattern("class T", "T", ("$A", "$A, $B")),
        Pattern("class T, class U, class... P", "T, U, P...", ("$A, $B, int", "$A, $A", "$B")),
        Pattern("class... P", "int, P...", ("int", "int, $A", "$A, int")),
        Pattern("class... P", "P &...", ("$A &, $B &", "$A &, $B")))),
    Signature("template <class...> class C, class T", "C, T", (
        Pattern("class T", "List, T", ("List, $A", "Set, $A")),
        Pattern("template <class...> class C, class T", "C, C<T>",
                ("Set, Set<$A>", "List, Set<$A>")))),
]


@dataclass(frozen=True)
class Gate:
    """A question about T: a type that may fail to substitute, or else a constant condition."""

    probe: str = ""
    condition: str = ""
    # Asking it of an incomplete class is an error.
    is_strict: bool = False

    @property
    def void(self) -> str:
        return f"VoidT<{self.probe}>" if self.probe else f"EnableIf<({self.condition})>"

    @property
    def constraint(self) -> str:
        return f"requires {{ typename {self.void}; }}" if self.probe else f"({self.condition})"


OVERLOAD = Gate(probe="decltype(describe(lvalue<T>()))")
OPERATOR = Gate(probe="decltype(lvalue<T>() % lvalue<T>())")
# Stands for a trait that each class must opt in to.
OPT_IN = Gate()
GATES = [
    OVERLOAD, OVERLOAD, OPERATOR, OPT_IN,
    Gate(probe="typename T::Tag"),
    Gate(probe="decltype(lvalue<T>().id())"),
    Gate(probe="decltype(sizeof(T))"),
    Gate(condition="__is_convertible(T *, const Base *)"),
    Gate(condition="__is_base_of(Base, T)", is_strict=True),
    Gate(condition="__is_enum(T)"),
    Gate(condition="!__is_class(T)"),
]


@dataclass(frozen=True)
class Detector:
    """A trait that answers a gate. It witnesses definition $no or $yes."""

    text: str
    value: str
    needs_concepts: bool = False
    is_constant: bool = True


OVERLOAD_SET = ("template <class U, class T = U, class = $void> static char test(int);\n"
                "template <class> static long test(...);\n")
DETECTORS = [
    Detector("template <class T, class = void> struct $G {\n"
             "static constexpr bool value = false; $seen_no };\n"
             "template <class T> struct $G<T, $void> {\n"
             "static constexpr bool value = true; $seen_yes };", "$G<$args>::value"),
    Detector("template <class T, class = void> inline constexpr int $G = 0 $times_no;\n"
             "template <class T> inline constexpr int $G<T, $void> = 1 $times_yes;",
             "bool($G<$args>)"),
    Detector("template <class A> struct $G {\n" + OVERLOAD_SET +
             "static constexpr bool value = sizeof(test<A>(0)) == 1;\n"
             "/*oracle: static_assert(chose<value ? $yes : $no, ${G}_<A>>()); */ };",
             "$G<$args>::value"),
    Detector("template <class A> struct $G {\n" + OVERLOAD_SET +
             "using type = decltype(test<A>(0));\n"
             "/*oracle: static_assert(chose<sizeof(type) == 1 ? $yes : $no, ${G}_<A>>()); */ };",
             "(sizeof(typename $G<$args>::type) == 1)"),
    Detector("template <class T, class = $void> Bool<true> test$G(int);\n"
             "template <class> Bool<false> test$G(...);\n"
             "template <class T> struct $G : decltype(test$G<T>(0)) {\n"
             "/*oracle: static_assert(chose<$G::value ? $yes : $no, ${G}_<T>>()); */ };",
             "$G<$args>::value"),
    Detector("template <class T, class = void> struct ${G}Holds : Bool<false> { $seen_no };\n"
             "template <class T> struct ${G}Holds<T, $void> : Bool<true> { $seen_yes };\n"
             "template <class T> struct ${G}Layer : ${G}Holds<T> {};\n"
             "template <class T> inline constexpr bool $G = ${G}Layer<T>::value;",
             "$G<$args>"),
    Detector("template <class T> concept ${G}Holds = $constraint;\n"
             "template <class T> inline constexpr int $G = ${G}Holds<T>\n"
             "/*oracle: * chose<${G}Holds<T> ? $yes : $no, ${G}_<T>>() */;",
             "bool($G<$args>)", needs_concepts=True),
    Detector("template <class T> concept ${G}Holds = $constraint;\n"
             "template <class T> int $G() {\n"
             "if constexpr (${G}Holds<T>) { $seen_yes return 1; } else { $seen_no return 0; } }",
             "$G<$args>()", needs_concepts=True, is_constant=False),
]
