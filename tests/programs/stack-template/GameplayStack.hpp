// GameplayStack.hpp
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

template <typename T>
void GameplayStack<T>::initializeBoard()
{
    for (int x = 0; x < WIDTH; ++x)
        while (columns[x].size() > 0)
            columns[x].pop();
    winner = "";
}

template <typename T>
void GameplayStack<T>::play(string player, int column)
{
    int x = column - 1;
    if (x < 0 || x >= WIDTH || columns[x].size() == HEIGHT)
        return;

    T piece(player);
    int y = columns[x].size();
    columns[x].push(piece);
    if (longestRun(piece, 0, y, 1, 0) >= 4 || longestRun(piece, x, 0, 0, 1) >= 4)
        winner = player;
}

template <typename T>
T GameplayStack<T>::peek(int x, int y)
{
    if (y >= columns[x].size())
        return T(string(" "));

    T top = columns[x].pop();
    T found = y == columns[x].size() ? top : peek(x, y);
    columns[x].push(top);
    return found;
}

template <typename T>
int GameplayStack<T>::longestRun(T piece, int x, int y, int dx, int dy)
{
    int best = 0;
    for (int run = 0; x < WIDTH && y < HEIGHT; x += dx, y += dy)
    {
        T here = peek(x, y);
        run = here == piece ? run + 1 : 0;
        if (run > best)
            best = run;
    }
    return best;
}

template <typename T>
void GameplayStack<T>::displayBoard()
{
    cout << (winner.empty() ? "Game Tie" : winner + " Wins") << endl;
    for (int y = HEIGHT - 1; y >= 0; --y)
    {
        cout << '#';
        for (int x = 0; x < WIDTH; ++x)
        {
            T here = peek(x, y);
            cout << ' ' << here << ' ';
        }
        cout << '#' << endl;
    }
    cout << string(3 * WIDTH + 2, '#') << endl;
    // The handout leaves trailing spaces and blank lines open.
    cout << ' ';
    for (int x = 1; x <= WIDTH; ++x)
        cout << ' ' << x << ' ';
    cout << endl << endl;
}
