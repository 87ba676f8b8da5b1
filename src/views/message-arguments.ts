// Reads an ICU message at the type level. Every brace switches between text and an argument, so two states do.

type AfterClose<Rest> = Rest extends `${string}}${infer After}` ? After : never;
type BeforeClose<Rest> = Rest extends `${infer Before}}${string}` ? Before : never;
type HasClose = `${string}}${string}`;

/** Collects how each argument begins, such as `name` or `lives, plural, one {# life`. */
type InText<Rest, Found = never> = Rest extends `${infer Before}{${infer After}`
  ? Before extends HasClose
    ? InArgument<AfterClose<Rest>, Found>
    : InArgument<After, Found | BeforeClose<After>>
  : Found;

type InArgument<Rest, Found> = Rest extends `${infer Before}{${infer After}`
  ? InText<Before extends HasClose ? AfterClose<Rest> : After, Found>
  : Found;

type NameOf<Argument> = Argument extends `${infer Name},${string}` ? Name : Argument;

type ValueOf<Argument> = Argument extends `${string}, ${infer Kind}`
  ? Kind extends `select,${string}`
    ? string | boolean
    : number
  : string;

/** The values that a message needs. For a union of messages, it is all that any of them needs. */
export type ArgumentsOf<Message extends string> = {
  [Argument in InText<Message> as NameOf<Argument> & string]: ValueOf<Argument>;
};
