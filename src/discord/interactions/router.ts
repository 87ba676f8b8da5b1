import { SnowflakeUtil } from 'discord.js';
import QuickLRU from 'quick-lru';
import { noteName } from '../../engine/context.ts';
import { checkUnanswered, QUESTION_LIFE } from '../../engine/limits.ts';
import { mayOpenPanel } from '../../engine/moderation/panel.ts';
import { transactNow } from '../../engine/services.ts';
import { type Bucket, createBucket } from '../../pacing.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { type ActionName, type QuestionAnswer, readAnswerId } from '../../views/actions.ts';
import { inviteOf } from '../permissions.ts';
import type { Access, Call, Registry, Reply } from './command.ts';
import type { Interaction } from './interaction.ts';

/** Each user's rate limit for pictures and leaderboards. Nobody taps this fast for this long. */
const MOST_AT_ONCE = 30;
const REGAINED_A_SECOND = 2;

interface Route {
  /** From the registry, never from the payload, so that it is safe in logs and metrics. */
  name: string;
  /** False where it changes nothing and cannot be deferred. */
  mayDefer: boolean;
  run(call: Call): Promise<Reply>;
}

const UNKNOWN: Route = { name: 'unknown', mayDefer: true, run: async () => ({ refused: 'unknown-command' }) };

/** Finds an interaction's handler, behind the checks that it asks for. */
export function createRouter(registry: Registry): (interaction: Interaction) => Route {
  const { commands, plainCommands, menus, actions } = registry;
  const allowances = new QuickLRU<string, Bucket>({ maxSize: 5000 });
  const byPath = new Map(
    commands.flatMap((command) =>
      command.subcommands.map((subcommand) => [
        [command.name, subcommand.group?.name, subcommand.definition.name].filter(Boolean).join(' '),
        { command, subcommand },
      ]),
    ),
  );

  async function check(
    { worksIn, permission, isForModerators, cost }: Access,
    call: Call,
  ): Promise<Refusal | undefined> {
    const { interaction, actor, client } = call;
    if (worksIn && !worksIn.includes(actor.where)) {
      return actor.where === 'dm'
        ? { refused: 'servers-only' }
        : { refused: 'needs-bot', invite: inviteOf(client) };
    }
    if (permission && !interaction.memberMay(permission)) return { refused: 'admins-only' };
    if (isForModerators && !(await mayOpenPanel(call))) return { refused: 'moderators-only' };
    if (!cost) return undefined;
    const allowance = allowances.get(actor.user) ?? createBucket(MOST_AT_ONCE, REGAINED_A_SECOND);
    allowances.set(actor.user, allowance);
    if (!allowance.take(cost)) return { refused: 'slow-down' };
    // Boards and stats only read, so without this they would show the asker's old name.
    await noteName(call);
    return undefined;
  }

  /** The answer to a question: the action that asked it, run by an actor who has confirmed. */
  function answerRoute({ owner, question, versionHash, action }: QuestionAnswer): Route {
    const route = actionRoute(action);
    async function run(call: Call): Promise<Reply> {
      const actor = { ...call.actor, confirmation: { id: question, versionHash } };
      if (owner !== actor.user) return { refused: 'not-yours' };
      const age = SnowflakeUtil.timestampFrom(actor.id) - SnowflakeUtil.timestampFrom(question);
      if (age >= QUESTION_LIFE) return { refused: 'old-question' };
      // The action checks this again as it commits. Here it is only so that a second tap hears the true cause.
      const refusal = await transactNow(call, [], (context) => checkUnanswered(context, actor));
      return refusal ?? route.run({ ...call, actor });
    }
    return { ...route, run };
  }

  function actionRoute(id: string): Route {
    const answer = readAnswerId(id);
    if (answer) return answerRoute(answer);
    const [name = '', ...values] = id.split(':');
    if (!Object.hasOwn(actions, name)) return UNKNOWN;
    const action = actions[name as ActionName];
    // An id holds the values that `actionId` put there for this name.
    const run = action.run as (call: Call, ...values: string[]) => Promise<Reply>;
    return {
      name: `button ${name}`,
      mayDefer: !action.opensForm,
      async run(call) {
        if (action.ownerOnly && values[0] !== call.actor.user) return { refused: 'not-yours' };
        return (await check(action, call)) ?? run(call, ...values);
      },
    };
  }

  function plainRoute(name: string): Route {
    const found =
      menus.find((one) => one.name === name) ?? plainCommands.find((one) => one.definition.name === name);
    return found
      ? { name, mayDefer: true, run: async (call) => (await check(found, call)) ?? found.run(call) }
      : UNKNOWN;
  }

  return ({ kind, name }) => {
    if (kind === 'action') return actionRoute(name);
    const found = byPath.get(name);
    if (kind === 'autocomplete') {
      const run = async (call: Call): Promise<Reply> => ({
        choices: (await found?.subcommand.suggest?.(call)) ?? [],
      });
      return { name: 'autocomplete', mayDefer: false, run };
    }
    if (!found) return plainRoute(name);
    const { command, subcommand } = found;
    return {
      name,
      mayDefer: true,
      run: async (call) =>
        (await check(command, call)) ?? (await check(subcommand, call)) ?? subcommand.run(call),
    };
  };
}
