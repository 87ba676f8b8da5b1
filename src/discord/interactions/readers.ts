import { type Shared, sharedLanguage } from '../../engine/context.ts';
import type { Translator } from '../../views/translator.ts';
import type { Answer, Call } from './command.ts';

function isPublic({ interaction }: Call, answer: Answer): boolean {
  if ('modal' in answer || 'choices' in answer) return false;
  if ('update' in answer) return !interaction.message?.isPrivate;
  return !('post' in answer ? answer.post : answer).private;
}

/**
 * Answers about something shared, in the language of those who will read it: the asker's if the answer is private,
 * and otherwise the shared one. `view` may be called twice, and must use the translator that it is given.
 */
export async function forReaders(
  call: Call,
  shared: Shared,
  view: (t: Translator) => Answer,
): Promise<Answer> {
  const answer = view(call.t);
  if (!isPublic(call, answer)) return answer;
  const t = call.translators(await sharedLanguage(call.services, call.actor.place, shared));
  return t === call.t ? answer : view(t);
}
