#define API_VERSION 3
struct handle;
struct point { int x, y; };
