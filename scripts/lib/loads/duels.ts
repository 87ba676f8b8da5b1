import { awaitedIn, forBoth, type Pair } from '../../../src/rules/duel/duel.ts';
import { type DuelMatch, endedAtOf } from '../../../src/rules/duel/match.ts';
import type { Person } from '../../../src/sandbox/loopback/model.ts';
import type { Sent } from '../../../src/sandbox/loopback/people.ts';
import { keys } from '../../../src/store/keys.ts';
import type { Store } from '../../../src/store/store.ts';
import { actionId } from '../../../src/views/actions.ts';
import { checkCount, type Hear, type Load, newPerson, type Venue } from './load.ts';

/** Its moves are the challenge, the acceptance, and then two guesses and two answers in each round. */
interface Meeting {
  id: string;
  players: Pair<Person>;
  moves: number;
  isOver: boolean;
}

function movesIn(match: DuelMatch | undefined): number {
  if (match?.stage.phase !== 'duel') return match ? 1 : 0;
  const { duel } = match.stage;
  return 2 + 4 * duel.rounds.length + (duel.stage.phase === 'answering' ? 4 : 2) - awaitedIn(duel).length;
}

/** Each duel is between two new people, so that each is rated. */
export function duelLoad(venue: Venue): Load {
  const { discord, guild, onMove, complain } = venue;
  const channel = discord.addChannel(guild, 'duels');
  // A button works from any copy of the card, so it need not have been posted before the kill.
  const anyMessage = discord.say(newPerson(venue), channel, 'Duels');
  let meetings: Meeting[] = [];

  function nextMove(meeting: Meeting): Sent {
    const { id, players, moves } = meeting;
    const player = players[moves % 2 === 0 ? 0 : 1];
    if (moves === 0) {
      const sent = discord.command(player, channel, '/guess duel');
      meeting.id = sent.exchange.id;
      return sent;
    }
    if (moves === 1) return discord.press(player, anyMessage, actionId('accept', id));
    const round = Math.floor((moves + 2) / 4);
    if ((moves + 2) % 4 < 2) return discord.command(player, channel, `/guess n ${round}`);
    return discord.press(
      player,
      anyMessage,
      actionId('duel-answer', id, round, round === 1 ? 'lie' : 'truth'),
    );
  }

  async function play(hear: Hear): Promise<void> {
    for (;;) {
      let meeting = meetings.find(({ isOver }) => !isOver);
      if (!meeting) {
        meeting = { id: '', players: forBoth(() => newPerson(venue)), moves: 0, isOver: false };
        meetings.push(meeting);
      }
      const reply = await hear(nextMove(meeting));
      if (reply === undefined) return;
      meeting.isOver = /wins the duel|draw/.test(reply);
      if (!meeting.isOver && !/challenges|Waiting for/.test(reply))
        return complain(`an unexpected reply: ${reply}`);
      meeting.moves += 1;
      onMove();
    }
  }

  async function audit(store: Store): Promise<void> {
    for (const meeting of meetings) {
      const match = await store.read(keys.duel(guild.id, meeting.id));
      checkCount(venue, `the moves of duel ${meeting.id}`, meeting.moves, movesIn(match));
      meeting.moves = movesIn(match);
      meeting.isOver = match !== undefined && endedAtOf(match) !== null;
      for (const { id, name } of meeting.players) {
        const rated = (await store.read(keys.player(guild.id, id)))?.rating.duels ?? 0;
        if (rated !== (meeting.isOver ? 1 : 0)) complain(`${name} was rated ${rated} times`);
      }
    }
    meetings = meetings.filter(({ isOver }) => !isOver);
  }

  return { play, audit };
}
