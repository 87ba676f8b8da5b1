import { type Client, Routes } from 'discord.js';
import type { Services } from '../../engine/services.ts';
import {
  noteAnnounced,
  noteCard,
  notePrize,
  retire,
  settle,
  type TournamentId,
} from '../../engine/tournaments/settle.ts';
import { entrantName, standingsOf } from '../../engine/tournaments/standings.ts';
import { summaryOf } from '../../engine/tournaments/summary.ts';
import { isRunning, type Notice, type Tournament } from '../../rules/tournament/tournament.ts';
import type { Message } from '../../views/message.ts';
import { tournamentCard, tournamentOpening } from '../../views/tournaments/card.ts';
import { endedEarly, roundEnded, roundOpened } from '../../views/tournaments/notices.ts';
import { standingsMessage } from '../../views/tournaments/standings.ts';
import { english } from '../../views/translator.ts';
import { isFinalRefusal } from '../connection/errors.ts';
import type { Log } from '../log.ts';
import { bodyOf } from '../payload.ts';
import { grantPrize } from './prize.ts';

async function noticeMessage(services: Services, tournament: Tournament, notice: Notice): Promise<Message> {
  const summary = summaryOf(tournament);
  if (notice.kind === 'round-opened') return roundOpened(english, summary, notice);
  if (notice.kind === 'round-ended') {
    return roundEnded(english, summary, notice, await entrantName(services, tournament, notice.winner));
  }
  return tournament.endedEarly
    ? endedEarly(english, summary)
    : standingsMessage(english, await standingsOf(services, tournament));
}

function noticeName(notice: Notice): string {
  if (notice.kind === 'finished') return 'end';
  return notice.kind === 'round-opened' ? `o${notice.round}` : `e${notice.reveal.round}`;
}

/** Delivers what a tournament owes its channel, with the bot's own token. Each debt stays stored until tried. */
export function createAnnouncer(client: Client, services: Services, log: Log) {
  /** Null where Discord refuses for good, as in a deleted channel: the tournament goes on without. */
  async function unlessRefused(
    request: Promise<unknown>,
    { place, channel }: Tournament,
  ): Promise<string | null> {
    try {
      return ((await request) as { id: string }).id;
    } catch (err) {
      if (!isFinalRefusal(err)) throw err;
      log.warn({ err, server: place, channel }, 'could not post for a tournament');
      return null;
    }
  }

  function post(tournament: Tournament, message: Message, name: string): Promise<string | null> {
    // Discord drops a second message with the same nonce, so one sent just before a crash is not doubled.
    const body = { ...bodyOf(message), nonce: `${tournament.id}${name}`, enforce_nonce: true };
    return unlessRefused(client.rest.post(Routes.channelMessages(tournament.channel), { body }), tournament);
  }

  async function refreshCard(tournament: Tournament): Promise<string | null> {
    const { card, channel } = tournament;
    const summary = summaryOf(tournament);
    if (!card)
      return isRunning(tournament) ? post(tournament, tournamentOpening(english, summary), 'card') : null;
    const body = bodyOf(tournamentCard(english, summary));
    await unlessRefused(client.rest.patch(Routes.channelMessage(channel, card), { body }), tournament);
    return card;
  }

  async function announce(tournament: Tournament): Promise<void> {
    for (const notice of tournament.notices) {
      await post(tournament, await noticeMessage(services, tournament, notice), noticeName(notice));
      await noteAnnounced(services, tournament);
    }
    if (tournament.cardDueAt !== null && tournament.cardDueAt <= services.now()) {
      await noteCard(services, tournament, await refreshCard(tournament), tournament);
    }
    await retire(services, tournament);
  }

  return async (which: TournamentId): Promise<void> => {
    const tournament = await settle(services, which);
    if (tournament?.prize?.state !== 'due') return tournament && announce(tournament);
    try {
      // First, so that the podium can say how it went.
      await notePrize(services, which, await grantPrize(client, tournament));
    } finally {
      await announce((await settle(services, which)) ?? tournament);
    }
  };
}
