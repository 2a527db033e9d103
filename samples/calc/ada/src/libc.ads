with C_Runtime; use C_Runtime;

package Libc is
   pragma Suppress (All_Checks);

   function sin (x : double) return double with Import, Convention => C, External_Name => "sin";

   function sqrt (x : double) return double with Import, Convention => C, External_Name => "sqrt";

   function floor (x : double) return double with Import, Convention => C, External_Name => "floor";

   subtype jmp_buf_Type is long_Array (0 .. 7);

   type sigset_t is record
      val : unsigned_long_Array (0 .. 15);
   end record with Convention => C_Pass_By_Copy;

   type jmp_buf_tag is record
      jmpbuf : jmp_buf_Type;
      mask_was_saved : int;
      saved_mask : sigset_t;
   end record with Convention => C_Pass_By_Copy;

   type jmp_buf_tag_Array is array (int range <>) of aliased jmp_buf_tag with Convention => C;

   subtype jmp_buf is jmp_buf_tag_Array (0 .. 0);

   function printf (format : char_Ptr) return int
      with Import, Convention => C_Variadic_1, External_Name => "printf";

   function strcmp (s1, s2 : char_Ptr) return int
      with Import, Convention => C, External_Name => "strcmp";

   function strtod (nptr : char_Ptr; endptr : char_Ptr_Ptr) return double
      with Import, Convention => C, External_Name => "strtod";

   function strcmp (s1 : char_Array; s2 : char_Ptr) return int
      with Import, Convention => C, External_Name => "strcmp";
   function strcmp (s1, s2 : char_Array) return int
      with Import, Convention => C, External_Name => "strcmp";
   procedure printf (format : char_Array; arg2 : char_Ptr; arg3 : double)
      with Import, Convention => C_Variadic_1, External_Name => "printf";
end Libc;
