with Libc; use Libc;

package body Checksum is
   use type int, unsigned, unsigned_long;

   --  Prints the CRC-32 and the Adler-32 of each file named, or of standard input.

   POLYNOMIAL : constant unsigned := 16#EDB88320#;  --  reflected, as in gzip and PNG
   ADLER_BASE : constant := 65521;  --  the largest prime below 2^16
   CHUNK : constant := 4096;

   function LOW_BYTE (x : uint32_t) return uint32_t is (x and 16#FF#) with Inline;

   type sums_Type is record
      crc : uint32_t;
      low : uint32_t;
      high : uint32_t;  --  the two halves of Adler-32
   end record with Convention => C_Pass_By_Copy;

   table : uint32_t_Array (0 .. 255);

   procedure fill_table is
   begin
      for byte in uint32_t range 0 .. 255 loop
         declare
            crc : uint32_t := byte;
         begin
            for bit in int range 0 .. 7 loop
               crc := (if (crc and 1) /= 0 then POLYNOMIAL xor Shift_Right (crc, 1)
                  else Shift_Right (crc, 1));
            end loop;
            table (int (byte)) := crc;
         end;
      end loop;
   end fill_table;

   procedure add_bytes (sums : in out sums_Type; data_arg : unsigned_char_Ptr; size_arg : size_t) is
      data : unsigned_char_Ptr := data_arg;
      size : size_t := size_arg;
   begin
      while size /= 0 loop
         size := size - 1;
         sums.crc := table (int (LOW_BYTE (sums.crc xor uint32_t (data.all))))
            xor Shift_Right (sums.crc, 8);
         sums.low := (sums.low + uint32_t (data.all)) rem ADLER_BASE;
         data := data + 1;
         sums.high := (sums.high + sums.low) rem ADLER_BASE;
      end loop;
   end add_bytes;

   --  Gives 0 on success.
   function report (file : FILE_Ptr; name : char_Ptr) return int is
      sums : sums_Type := (crc => 16#FFFFFFFF#, low => 1, high => 0);
      status : int := -1;
      size : size_t;
      buffer : constant unsigned_char_Ptr := To_unsigned_char_Ptr (malloc (CHUNK));
   begin
      if buffer = null then
         goto done;
      end if;
      loop
         size := fread (buffer, 1, CHUNK, file);
         exit when size <= 0;
         add_bytes (sums, buffer, size);
      end loop;
      if ferror (file) /= 0 then
         goto done;
      end if;
      printf (
         "%08x %08x %s" & LF & nul, not sums.crc, Shift_Left (sums.high, 16) or sums.low, name);
      status := 0;
      <<done>>
      free (buffer);
      return status;
   end report;

   function main (argc : int; argv : char_Ptr_Ptr) return int is
      failures : int := 0;
   begin
      fill_table;
      if argc < 2 then
         return (if report (stdin, C_Str ("-" & nul)) /= 0 then EXIT_FAILURE else EXIT_SUCCESS);
      end if;
      if argc > 1 then
         for i in 1 .. argc - 1 loop
            declare
               file : constant FILE_Ptr := fopen (Elem (argv, i).all, "rb" & nul);
            begin
               if file = null or else report (file, Elem (argv, i).all) /= 0 then
                  perror (Elem (argv, i).all);
                  failures := failures + 1;
               end if;
               if file /= null then
                  fclose (file);
               end if;
            end;
         end loop;
      end if;
      return (if failures /= 0 then EXIT_FAILURE else EXIT_SUCCESS);
   end main;
end Checksum;
