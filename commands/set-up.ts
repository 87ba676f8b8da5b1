import { memberOf } from '../src/discord/interactions/actor.ts';
import type { Call } from '../src/discord/interactions/command.ts';
import { type SetUp, type SetUpRules, setUp } from '../src/engine/features/setting-up.ts';
import type { Refusal } from '../src/rules/refusal.ts';
import { type TermValues, termsOf } from '../src/rules/terms.ts';

/** For a command, whose options are named after the terms, and whose channel is the one that it was typed in. */
export const setUpHere = <Stored, Given extends object>(
  call: Call,
  rules: SetUpRules<Stored>,
  args: TermValues<Given>,
  id = '',
): Promise<SetUp<Stored> | Refusal> =>
  setUp(call.services, memberOf(call), rules, {
    id,
    terms: { ...termsOf<Given>(args), channel: call.actor.channel },
  });
