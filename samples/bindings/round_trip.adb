--  Compresses a buffer and gets it back, through the bindings for zlib.h.
with Ada.Text_IO;
with Interfaces.C; use Interfaces.C;
with System;
with Zconf; use Zconf;
with Zlib; use Zlib;

procedure Round_Trip is
   type Buffer is array (1 .. 100) of aliased Bytef;
   Text : constant String := "again and again and again";
   Source, Packed, Back : Buffer;
   Size : aliased uLongf := Buffer'Length;
   Stream : aliased z_stream;

   procedure Expect (Status, Wanted : int) is
   begin
      if Status /= Wanted then
         raise Program_Error with Status'Image;
      end if;
   end Expect;
begin
   for I in Text'Range loop
      Source (I) := Character'Pos (Text (I));
   end loop;
   Stream.zalloc := null;
   Stream.zfree := null;
   Stream.opaque := System.Null_Address;
   Expect (deflateInit (Stream'Access, Z_BEST_COMPRESSION), Z_OK);
   Stream.next_in := Source (1)'Unchecked_Access;
   Stream.avail_in := Text'Length;
   Stream.next_out := Packed (1)'Unchecked_Access;
   Stream.avail_out := Buffer'Length;
   Expect (deflate (Stream'Access, Z_FINISH), Z_STREAM_END);
   Expect (deflateEnd (Stream'Access), Z_OK);
   Expect (uncompress (Back (1)'Access, Size'Access, Packed (1)'Access, Stream.total_out), Z_OK);
   for Code of Back (1 .. Integer (Size)) loop
      Ada.Text_IO.Put (Character'Val (Code));
   end loop;
   Ada.Text_IO.New_Line;
end Round_Trip;
