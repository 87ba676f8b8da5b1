import { type APIInteraction, type Client, SnowflakeUtil } from 'discord.js';
import type { Services } from '../../engine/services.ts';
import { UnconfirmedCommit } from '../../errors.ts';
import { isRefusal } from '../../rules/refusal.ts';
import { SECOND } from '../../rules/time.ts';
import { DIRECT } from '../../store/keys.ts';
import { apology, refusalMessage } from '../../views/refusals.ts';
import type { Translators } from '../../views/translator.ts';
import { isPermanentApiError } from '../connection/errors.ts';
import { type ShownCards, trackReply } from '../jobs/delivery.ts';
import type { Log } from '../log.ts';
import type { ChannelOrder } from '../outbox.ts';
import { memberOf } from './actor.ts';
import type { Answer, Registry } from './command.ts';
import type { Inbox } from './inbox.ts';
import { readInteraction } from './interaction.ts';
import type { Replies } from './replies.ts';
import { createResponder, DEFER_AT, FIRST_RESPONSE_TIME } from './respond.ts';
import { createRouter } from './router.ts';

/** The allowance for clock drift. It is far more than any real drift, so that drift is never mistaken for age. */
const DRIFT = 0.001;

/**
 * Measures an event's age without trusting this machine's clock: the smallest delay yet seen between creation and
 * arrival counts as age zero. The wall clock may jump and the monotonic one may pause during sleep, so both are tracked
 * and the lower age is used.
 */
export function createAgeMeter(now: () => number) {
  let wallGap = Number.POSITIVE_INFINITY;
  let steadyGap = Number.POSITIVE_INFINITY;
  let measuredAt = performance.now();
  return {
    ageOf(id: string): number {
      // This throws for an invalid id, which would otherwise corrupt the baseline for good.
      const madeAt = SnowflakeUtil.timestampFrom(id);
      const steadyNow = performance.now();
      const wall = now() - madeAt;
      const steady = steadyNow - madeAt;
      const drift = (steadyNow - measuredAt) * DRIFT;
      measuredAt = steadyNow;
      wallGap = Math.min(wallGap + drift, wall);
      steadyGap = Math.min(steadyGap + drift, steady);
      return Math.floor(Math.min(wall - wallGap, steady - steadyGap));
    },
    hasMeasured: (): boolean => Number.isFinite(wallGap),
    /** Resets the baseline. Called when Discord accepts a response to an event that seemed too old for one. */
    startAfresh(): void {
      wallGap = Number.POSITIVE_INFINITY;
      steadyGap = Number.POSITIVE_INFINITY;
    },
  };
}

type AgeMeter = ReturnType<typeof createAgeMeter>;

export type Result = 'answered' | 'refused' | 'failed' | 'unsent';

export interface AnswerContext {
  registry: Registry;
  services: Services;
  client: Client;

  translators: Translators;
  replies: Replies;
  ages: AgeMeter;
  inbox: Inbox;
  log: Log;
  /** Whether a shard may be replaying what it missed. */
  isResuming(): boolean;
  order: ChannelOrder;
  shown: ShownCards;
  onExpired(place: string): void;
  onUnsent(place: string): void;
  onHandled?(name: string, result: Result, seconds: number): void;
}

interface Arrival {
  /** A time of `performance.now()`. */
  at: number;
  /** Null for a replayed event, if no earlier event has set a baseline. */
  age: number | null;
  sentAt: number;
}

/** Takes an interaction from its arrival to its reply. One that is too old to answer changes nothing. */
export function createAnswerer(answering: AnswerContext): (payload: APIInteraction) => void {
  const { services, client, translators, replies, ages, inbox, order, log } = answering;
  const routeOf = createRouter(answering.registry);

  async function answer(payload: APIInteraction, place: string, arrival: Arrival): Promise<void> {
    const age = (arrival.age ?? 0) + Math.floor(performance.now() - arrival.at);
    const seemsDead = age > FIRST_RESPONSE_TIME;
    if (seemsDead && inbox.isBusy()) return answering.onExpired(place);
    const interaction = readInteraction(payload);
    // The tapped card is most of the payload, and every garbage collection would copy it until the reply is out.
    if (!interaction.isFromMenu) payload.message = undefined;
    const { name, mayDefer, run } = routeOf(interaction);
    const responder = createResponder(replies, payload, interaction, age, log);

    // If it may be too old to answer, defer first: Discord's answer says for certain, and nothing has been played yet.
    if (mayDefer && (arrival.age === null || age + replies.typicalTime() > DEFER_AT)) {
      if (!(await responder.tryDefer())) return answering.onExpired(place);
      if (seemsDead) ages.startAfresh();
    }

    const sentAt = seemsDead ? services.now() : arrival.sentAt;
    const actor = memberOf(client, payload, interaction, sentAt);
    actor.isGone = responder.isDead;
    const t = translators(actor.language);
    let result: Result = 'answered';
    let noteDelivery: ReturnType<typeof trackReply>;
    let followUp: Answer['followUp'];
    const noteArrived = order.enter(actor.channel);

    async function beforeSending(reply: Answer): Promise<Answer> {
      if ('post' in reply) {
        noteArrived();
        await order.untilArrived(actor.channel);
      }
      noteDelivery = trackReply({ services, place }, answering.shown, reply, interaction.message?.id);
      return reply;
    }

    const pending = run({ interaction, actor, services, place, client, t, translators }).then(
      (reply): Promise<Answer> | Answer | null => {
        if (!isRefusal(reply)) {
          followUp = reply.followUp;
          return 'post' in reply || 'ticket' in reply ? beforeSending(reply) : reply;
        }
        result = 'refused';
        return reply.refused === 'unanswerable' ? null : refusalMessage(t, reply);
      },
      (err: unknown) => {
        result = 'failed';
        log.error({ err, name, server: payload.guild_id }, 'an interaction failed');
        return apology(t, err instanceof UnconfirmedCommit);
      },
    );
    const messageId = await responder.respond(pending).catch((err: unknown) => {
      result = 'unsent';
      followUp = undefined;
      // A reply that Discord refuses for what it says shows that Discord is there.
      if (!isPermanentApiError(err) || err.status !== 400) answering.onUnsent(place);
      log.warn({ err, name, server: payload.guild_id }, 'a reply was not delivered; its move stands');
      return undefined;
    });
    noteArrived();
    await noteDelivery?.(messageId);
    await responder.resetMenu();
    if (followUp)
      await responder
        .followUp(followUp)
        .catch((err: unknown) => log.warn({ err, name }, 'a follow-up was not delivered'));
    log.debug({ name, result }, 'handled');
    answering.onHandled?.(name, result, (performance.now() - arrival.at) / SECOND);
  }

  return (payload) => {
    const isAgeKnown = ages.hasMeasured() || !answering.isResuming();
    const age = isAgeKnown ? ages.ageOf(payload.id) : null;
    const arrival = { at: performance.now(), age, sentAt: services.now() - (age ?? 0) };
    const place = payload.guild_id ?? DIRECT;
    inbox.admit(payload.id, place, () => answer(payload, place, arrival));
  };
}
