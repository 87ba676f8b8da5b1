import type { APIInteraction, Client } from 'discord.js';
import type { Services } from '../../engine/services.ts';
import { UnconfirmedCommit } from '../../fault.ts';
import { isRefusal } from '../../rules/refusal.ts';
import { SECOND } from '../../rules/time.ts';
import { apology, refusalMessage } from '../../views/refusals.ts';
import type { Translator } from '../../views/translator.ts';
import type { Log } from '../log.ts';
import { actorOfInteraction } from './actor.ts';
import type { AgeMeter } from './age.ts';
import type { Answer, Registry } from './command.ts';
import type { Inbox } from './inbox.ts';
import { readInteraction } from './interaction.ts';
import type { Replies } from './replies.ts';
import { createResponder, DEFER_AT, FIRST_RESPONSE_TIME } from './respond.ts';
import { createRouter } from './router.ts';

export type Result = 'answered' | 'refused' | 'failed' | 'unsent';

export interface Answering {
  registry: Registry;
  services: Services;
  client: Client;
  t: Translator;
  replies: Replies;
  ages: AgeMeter;
  inbox: Inbox;
  log: Log;
  /** Whether a shard may be replaying what it missed. */
  isResuming(): boolean;
  onExpired(): void;
  onHandled?(name: string, result: Result, seconds: number): void;
}

/** Takes an interaction from its arrival to its reply. One that is too old to answer changes nothing. */
export function createAnswerer(answering: Answering): (payload: APIInteraction) => void {
  const { services, client, t, replies, ages, inbox, log } = answering;
  const routeOf = createRouter(answering.registry);

  async function answer(
    payload: APIInteraction,
    arrivedAt: number,
    ageOnArrival: number,
    isAgeKnown: boolean,
  ) {
    const age = ageOnArrival + Math.floor(performance.now() - arrivedAt);
    const seemsDead = age > FIRST_RESPONSE_TIME;
    if (seemsDead && inbox.isBusy()) return answering.onExpired();
    const interaction = readInteraction(payload);
    const { name, mayDefer, run } = routeOf(interaction);
    const responder = createResponder(replies, payload, interaction, age, log);

    // Where there is doubt, Discord is asked before anything is played, so that no clock has the last word.
    if (mayDefer && (!isAgeKnown || age + replies.typicalTime() > DEFER_AT)) {
      if (!(await responder.isStillAwaited())) return answering.onExpired();
      if (seemsDead) ages.startAfresh();
    }

    const sentAt = services.now() - (seemsDead ? 0 : age);
    const actor = { ...actorOfInteraction(client, payload, sentAt), isGone: responder.isDead };
    let result: Result = 'answered';
    const pending = run({ interaction, actor, services, client, t }).then(
      (reply): Answer | null => {
        if (!isRefusal(reply)) return reply;
        result = 'refused';
        return reply.refused === 'unanswerable' ? null : refusalMessage(t, reply);
      },
      (err: unknown) => {
        result = 'failed';
        log.error({ err, name, server: payload.guild_id }, 'an interaction failed');
        return apology(t, err instanceof UnconfirmedCommit);
      },
    );
    await responder.respond(pending).catch((err: unknown) => {
      result = 'unsent';
      log.warn({ err, name, server: payload.guild_id }, 'a reply was not delivered; its move stands');
    });
    log.debug({ name, result }, 'handled');
    answering.onHandled?.(name, result, (performance.now() - arrivedAt) / SECOND);
  }

  return (payload) => {
    const arrivedAt = performance.now();
    const isAgeKnown = ages.hasMeasured() || !answering.isResuming();
    // A replayed event must not set the measure for those after it.
    const age = isAgeKnown ? ages.ageOf(payload.id) : 0;
    inbox.admit(payload.id, () => answer(payload, arrivedAt, age, isAgeKnown));
  };
}
