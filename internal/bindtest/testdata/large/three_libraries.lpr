{$mode objfpc}{$longstrings on}
uses Classes, SysUtils, glib, ncurses, sdl2;

var
  a: SDL_Rect = (x: 0; y: 0; w: 4; h: 4);
begin
  WriteLn(g_list_length(g_list_append(nil, GINT_TO_POINTER(5))), ' ', SDL_HasIntersection(@a, @a), ' ', keyname(1));
end.
