with Ada.Text_IO;
with Interfaces.C.Strings;
with glib, ncurses, sdl2;

procedure Three_Libraries is
   Length : constant String := glib.g_list_length (glib.g_list_append (null, glib.GINT_TO_POINTER (5)))'Image;
   A : aliased constant sdl2.SDL_Rect := (0, 0, 4, 4);
begin
   Ada.Text_IO.Put_Line (Length (2 .. 2) & sdl2.SDL_HasIntersection (A'Access, A'Access)'Image & " "
      & Interfaces.C.Strings.Value (ncurses.keyname (1)));
end Three_Libraries;
