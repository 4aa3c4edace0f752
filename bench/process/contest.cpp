// Both problems as a contestant would solve them, with scanf and printf: contest check|jumps
#include <algorithm>
#include <cstdio>
#include <cstring>

// The board stands inside a margin of zeros, so that no step needs a bounds check.
const int WIDTH = 16, CORNER = 2 * WIDTH + 2;
const int RAYS[] = {1, -1, WIDTH, -WIDTH, WIDTH + 1, WIDTH - 1, 1 - WIDTH, -1 - WIDTH};
const int LEAPS[] = {14, 18, 31, 33, -14, -18, -31, -33};
char board[12 * WIDTH];

bool readBoard() {
  for (int row = 0; row < 8; row++)
    if (scanf("%8s", board + CORNER + row * WIDTH) != 1) return false;
  return true;
}

bool isAttacked(const char* king) {
  const char* enemy = *king == 'K' ? "pnbrq" : "PNBRQ";
  const char* ahead = *king == 'K' ? king - WIDTH : king + WIDTH;
  if (ahead[-1] == enemy[0] || ahead[1] == enemy[0]) return true;
  for (int way = 0; way < 8; way++) {
    const char* seen = king + RAYS[way];
    while (*seen == '.') seen += RAYS[way];
    if (*seen == enemy[4] || *seen == enemy[way < 4 ? 3 : 2]) return true;
    if (king[LEAPS[way]] == enemy[1]) return true;
  }
  return false;
}

int mostJumps(char* man) {
  int most = 0;
  for (int way = 4; way < 8; way++) {
    char* victim = man + RAYS[way];
    if (*victim != 'B' || victim[RAYS[way]] != '.') continue;
    *victim = '*';
    most = std::max(most, 1 + mostJumps(victim + RAYS[way]));
    *victim = 'B';
  }
  return most;
}

void solveCheck() {
  for (int game = 1; readBoard(); game++) {
    auto white = (const char*)memchr(board, 'K', sizeof board);
    auto black = (const char*)memchr(board, 'k', sizeof board);
    if (!white || !black) return;
    const char* side = isAttacked(white) ? "white" : isAttacked(black) ? "black" : "no";
    printf("Game #%d: %s king is in check.\n", game, side);
  }
}

void solveJumps() {
  while (readBoard()) {
    int most = 0;
    for (int square = 0; square < 64; square++) {
      char* man = board + CORNER + square / 8 * WIDTH + square % 8;
      if (*man != 'W') continue;
      *man = '.';
      most = std::max(most, mostJumps(man));
      *man = 'W';
    }
    printf("%d\n", most);
  }
}

int main(int count, char** arguments) {
  if (count != 2) return 2;
  strcmp(arguments[1], "check") == 0 ? solveCheck() : solveJumps();
}
