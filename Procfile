worker: leaderboard
