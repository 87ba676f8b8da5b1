declare module 'glicko2' {
  interface Player {
    getRating(): number;
    getRd(): number;
    getVol(): number;
  }

  class Glicko2 {
    constructor(settings: { tau: number });
    makePlayer(rating: number, deviation: number, volatility: number): Player;
    /** Rates one period. The score is the first player's: 1, 0.5 or 0. */
    updateRatings(matches: [Player, Player, number][]): void;
  }

  // Node cannot find this CommonJS module's exports by name.
  const library: { Glicko2: typeof Glicko2 };
  export default library;
}
