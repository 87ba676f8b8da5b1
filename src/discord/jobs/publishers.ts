import { type Client, RESTJSONErrorCodes } from 'discord.js';
import { seasonBoard } from '../../engine/boards.ts';
import { channelSummary } from '../../engine/channel.ts';
import type { Shared } from '../../engine/context.ts';
import { talliedDay } from '../../engine/daily/post.ts';
import { duelSummary } from '../../engine/duel/feature.ts';
import { isBlocked, type Scope } from '../../engine/services.ts';
import { rerollOf } from '../../engine/tournament/awards.ts';
import { MAIN_CARD, RESULT_CARD, roundCardName } from '../../engine/tournament/records.ts';
import { entrantName, standingsOf, summaryOf } from '../../engine/tournament/standings.ts';
import type { Card } from '../../rules/cards.ts';
import { CLOSING_CARD, commitmentInName } from '../../rules/channel.ts';
import { commitmentOf } from '../../rules/hunt.ts';
import { SECOND } from '../../rules/time.ts';
import { isRunning, type Tournament } from '../../rules/tournament/tournament.ts';
import type { FeatureKind, Notice, Priority } from '../../store/jobs.ts';
import type { Records } from '../../store/records.ts';
import {
  abandonedCard,
  channelCard,
  channelClosed,
  channelOpening,
  clueMessage,
  findMessage,
  finishedCard,
  replacedCard,
} from '../../views/channel.ts';
import { dailyPostMessage } from '../../views/daily.ts';
import { duelCard } from '../../views/duel.ts';
import type { Message } from '../../views/message.ts';
import { scheduleNotice } from '../../views/schedule.ts';
import { liveBoard, movedBoard, seasonResult } from '../../views/season.ts';
import {
  pingMessage,
  rerollMessage,
  tournamentCard,
  tournamentOpening,
} from '../../views/tournament/card.ts';
import { pastRoundCard, roundCard, roundEnded } from '../../views/tournament/round.ts';
import { podiumMessage } from '../../views/tournament/standings.ts';
import { type Translator, withoutPeoplesText } from '../../views/translator.ts';
import { isPermanentApiError } from '../connection/errors.ts';
import type { Log } from '../log.ts';
import type { MemberDirectory } from '../members.ts';
import type { ChannelOrder, Outbox } from '../outbox.ts';
import { readsChat } from '../permissions.ts';
import type { ShownCards } from './delivery.ts';

/** What the jobs that talk to Discord work with. */
export interface JobContext extends Scope {
  priority: Priority;
  client: Client;
  outbox: Outbox;
  order: ChannelOrder;
  members: MemberDirectory;
  shown: ShownCards;
  /** The translator for the shared language. A job needs no other, since all its messages are public. */
  translatorFor(scope: Scope, shared: Shared): Promise<Translator>;
  log: Log;
}

const ABOUT_WORDS: number[] = [
  RESTJSONErrorCodes.MessageWasBlockedByAutomaticModeration,
  RESTJSONErrorCodes.TitleWasBlockedByAutomaticModeration,
];

/** Sends a message. If a server's filter refuses its words, sends it again without players' names and text. */
export const despiteFilters = <Result>(
  context: JobContext,
  send: (context: JobContext) => Promise<Result>,
): Promise<Result> =>
  send(context).catch((error: unknown) => {
    if (!isPermanentApiError(error) || !ABOUT_WORDS.includes(error.code)) throw error;
    return send({
      ...context,
      translatorFor: (...whose) => context.translatorFor(...whose).then(withoutPeoplesText),
    });
  });

type Drawing = JobContext & { t: Translator };

type Drawn<Result> = Result | Promise<Result>;

/** A feature's messages. Each is made from the record as it is sent. */
export interface Publisher<K extends FeatureKind> {
  cards?: {
    /** A live card as it is now. With no `content`, an edit leaves the text above it as it was. */
    live(context: Drawing, record: Records[K], name: string): Drawn<Message>;
    /** The card as it is first posted, where that has news or mentions. Null if it no longer needs posting. */
    opening?(context: Drawing, record: Records[K], name: string): Drawn<Message | null>;
    /** The last edit of a card that another has replaced. Null if it needs none. */
    retired(context: Drawing, record: Records[K] | undefined, card: Card): Drawn<Message | null>;
  };
  /** A message that is never edited. Null if it no longer needs saying. */
  notice?(context: Drawing, record: Records[K] | undefined, notice: Notice): Drawn<Message | null>;
}

const WITHOUT_BUTTONS: Message = { keepsEmbed: true };

const liveTournamentCard = async (
  context: Drawing,
  tournament: Tournament,
  name: string,
): Promise<Message> =>
  name === RESULT_CARD
    ? podiumMessage(context.t, await standingsOf(context, tournament))
    : (name === MAIN_CARD ? tournamentCard : roundCard)(context.t, summaryOf(tournament));

const tournamentPublisher: Publisher<'tournament'> = {
  cards: {
    live: liveTournamentCard,
    opening(context, tournament, name) {
      if (name !== MAIN_CARD) return liveTournamentCard(context, tournament, name);
      return isRunning(tournament)
        ? tournamentOpening(context.t, summaryOf(tournament), null, tournament.ping)
        : null;
    },

    retired({ t }, tournament, { name }) {
      const result = tournament?.results.find(({ round }) => roundCardName(round) === name);
      return tournament && result ? pastRoundCard(t, summaryOf(tournament), result) : WITHOUT_BUTTONS;
    },
  },
  async notice(context, tournament, { name, number }) {
    const { t } = context;
    if (!tournament) return null;
    if (name === 'finished') return podiumMessage(t, await standingsOf(context, tournament));
    if (name === 'ping')
      return isRunning(tournament) && tournament.ping ? pingMessage(t, tournament.ping) : null;
    if (name === 'rerolled') {
      const rerolled = await rerollOf(context, tournament, number);
      return rerolled && rerollMessage(t, rerolled);
    }
    const result = tournament.results.find(({ round }) => round === number);
    return result
      ? roundEnded(t, summaryOf(tournament), result, await entrantName(context, tournament.id, result.winner))
      : null;
  },
};

const channelPublisher: Publisher<'channel'> = {
  cards: {
    live({ t }, game) {
      const { current, last } = game;
      if (current) return channelCard(t, channelSummary(game, current));
      return last ? channelClosed(t, last) : WITHOUT_BUTTONS;
    },

    opening({ t, client }, game) {
      const { current, last } = game;
      if (!current) return last && channelClosed(t, last);
      const summary = channelSummary(game, current);
      if (current.clues > 0) return clueMessage(t, summary);
      return last ? findMessage(t, last, summary) : channelOpening(t, summary, readsChat(client));
    },

    retired({ t }, game, { name, movedTo }) {
      if (name.startsWith(CLOSING_CARD)) return null;
      const commitment = commitmentInName(name);
      if (!game) return abandonedCard(t, commitment, movedTo);
      const found = game.found.find((one) => commitmentOf(one) === commitment);
      return found ? finishedCard(t, found) : replacedCard(t, commitment);
    },
  },
};

/** A schedule has no card of its own: each run has a tournament's. */
const schedulePublisher: Publisher<'schedule'> = {
  notice: ({ t }, _schedule, { name, number }) => scheduleNotice(t, name, number * SECOND),
};

const seasonPublisher: Publisher<'season'> = {
  cards: {
    live: async (context, season) => ({
      ...liveBoard(context.t, await seasonBoard(context, season)),
      pin: true,
    }),
    retired: (_scene, season) => (season ? movedBoard(season.channel) : WITHOUT_BUTTONS),
  },

  async notice(context, season, { number }) {
    if (!season) return null;
    const winner = season.champions.find((one) => one.season === number)?.user;
    const champion = winner && !(await isBlocked(context, winner)) ? winner : null;
    return seasonResult(
      context.t,
      await seasonBoard(context, season, number, champion ?? ''),
      champion,
      season.endsAt,
    );
  },
};

/** Each day has a message of its own, which is never edited. */
const dailyPublisher: Publisher<'daily'> = {
  async notice(context, post, { number: today }) {
    return post ? dailyPostMessage(context.t, post, await talliedDay(context, today - 1)) : null;
  },
};

const duelPublisher: Publisher<'duel'> = {
  cards: { live: ({ t }, match) => duelCard(t, duelSummary(match)), retired: () => WITHOUT_BUTTONS },
};

export const PUBLISHERS: { [K in FeatureKind]: Publisher<K> } = {
  tournament: tournamentPublisher,
  channel: channelPublisher,
  schedule: schedulePublisher,
  season: seasonPublisher,
  daily: dailyPublisher,
  duel: duelPublisher,
};
