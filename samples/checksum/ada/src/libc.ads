with C_Runtime; use C_Runtime;

package Libc is
   pragma Suppress (All_Checks);

   subtype uint32_t_Type is unsigned;

   subtype off_t is long;

   subtype off64_t is long;

   subtype uint32_t is uint32_t_Type;

   subtype size_t is unsigned_long;
   type IO_marker;
   type IO_marker_Ptr is access all IO_marker;
   type IO_FILE;
   type IO_FILE_Ptr is access all IO_FILE;
   subtype IO_lock_t_Ptr is void_Ptr;
   type IO_codecvt;
   type IO_codecvt_Ptr is access all IO_codecvt;
   type IO_wide_data;
   type IO_wide_data_Ptr is access all IO_wide_data;

   type IO_FILE is record
      flags : int;
      IO_read_ptr : char_Ptr;
      IO_read_end : char_Ptr;
      IO_read_base : char_Ptr;
      IO_write_base : char_Ptr;
      IO_write_ptr : char_Ptr;
      IO_write_end : char_Ptr;
      IO_buf_base : char_Ptr;
      IO_buf_end : char_Ptr;
      IO_save_base : char_Ptr;
      IO_backup_base : char_Ptr;
      IO_save_end : char_Ptr;

      markers : IO_marker_Ptr;

      chain : IO_FILE_Ptr;

      fileno : int;
      flags2 : int;
      old_offset : off_t;
      cur_column : unsigned_short;
      vtable_offset : signed_char;
      shortbuf : char_Array (0 .. 0);

      lock : IO_lock_t_Ptr;
      offset : off64_t;
      codecvt : IO_codecvt_Ptr;
      wide_data : IO_wide_data_Ptr;
      freeres_list : IO_FILE_Ptr;
      freeres_buf : void_Ptr;
      pad5 : size_t;
      mode : int;
      unused2 : char_Array (0 .. 19);
   end record with Convention => C_Pass_By_Copy, Suppress_Initialization;

   subtype FILE_Type is IO_FILE;

   type IO_marker is limited null record with Convention => C;

   type IO_codecvt is limited null record with Convention => C;

   type IO_wide_data is limited null record with Convention => C;
   subtype FILE_Ptr is IO_FILE_Ptr;

   stdin : FILE_Ptr with Import, Convention => C, External_Name => "stdin";

   function fclose (stream : FILE_Ptr) return int
      with Import, Convention => C, External_Name => "fclose";

   function fopen (filename, modes : char_Ptr) return FILE_Ptr
      with Import, Convention => C, External_Name => "fopen";

   function printf (format : char_Ptr) return int
      with Import, Convention => C_Variadic_1, External_Name => "printf";

   function fread (ptr : void_Ptr; size, n : size_t; stream : FILE_Ptr) return size_t
      with Import, Convention => C, External_Name => "fread";

   function ferror (stream : FILE_Ptr) return int
      with Import, Convention => C, External_Name => "ferror";

   procedure perror (s : char_Ptr) with Import, Convention => C, External_Name => "perror";

   function malloc (size : size_t) return void_Ptr
      with Import, Convention => C, External_Name => "malloc";

   procedure free (ptr : void_Ptr) with Import, Convention => C, External_Name => "free";
   EXIT_FAILURE : constant int := 1;
   EXIT_SUCCESS : constant int := 0;

   subtype uint32_t_Array is unsigned_Array;
   function fread (ptr : unsigned_char_Ptr; size, n : size_t; stream : FILE_Ptr) return size_t
      with Import, Convention => C, External_Name => "fread";
   procedure printf (format : char_Array; arg2, arg3 : unsigned; arg4 : char_Ptr)
      with Import, Convention => C_Variadic_1, External_Name => "printf";
   procedure free (ptr : unsigned_char_Ptr) with Import, Convention => C, External_Name => "free";
   function fopen (filename : char_Ptr; modes : char_Array) return FILE_Ptr
      with Import, Convention => C, External_Name => "fopen";
   procedure fclose (stream : FILE_Ptr) with Import, Convention => C, External_Name => "fclose";
end Libc;
