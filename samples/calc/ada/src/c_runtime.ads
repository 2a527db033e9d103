with Ada.Unchecked_Conversion;
with Interfaces.C;
with System;
with System.Storage_Elements;

package C_Runtime is
   pragma Suppress (All_Checks);
   use type Interfaces.C.int, Interfaces.C.long;

   pragma Compile_Time_Error (
      Standard'Address_Size /= 64 or Standard.Long_Long_Float'Machine_Mantissa /= 64,
      "this code has the C layouts of x86-64 Linux");
   subtype double is Interfaces.C.double;
   subtype int is Interfaces.C.int;
   subtype long is Interfaces.C.long;
   type long_Array is array (int range <>) of long with Convention => C;
   subtype unsigned_long is Interfaces.C.unsigned_long;
   type unsigned_long_Array is array (int range <>) of unsigned_long with Convention => C;
   subtype char is Interfaces.C.char;
   type char_Ptr is access all char;
   type char_Ptr_Ptr is access all char_Ptr;
   subtype char_Index is int range 0 .. int'Last;
   type char_Array is array (char_Index range <>) of aliased char with Convention => C;
   subtype void_Ptr is System.Address;
   function As_char_Ptr is new Ada.Unchecked_Conversion (void_Ptr, char_Ptr);
   --  The address of a literal or a constant, which lasts as long as the program.
   function C_Str (Text : char_Array) return char_Ptr is (As_char_Ptr (Text'Address)) with Inline;
   nul : constant char := char'Val (0);
   subtype unsigned_char is Interfaces.C.unsigned_char;
   --  The arguments that stand for "...".
   type Va_Arguments is array (int range <>) of unsigned_long;

   --  A jmp_buf holds the five words of gcc's built-in, and perhaps a signal mask.
   type Signal_Set is array (1 .. 128) of unsigned_char;
   type Jump_Buffer is record
      Context : Va_Arguments (1 .. 5);
      Saves_Mask : Boolean;
      Mask : Signal_Set;
   end record with Convention => C;
   Jump_Value : int := 0 with Thread_Local_Storage, Volatile;

   procedure Signal_Mask (How : int; Mask, Previous : void_Ptr)
      with Import, Convention => C, External_Name => "sigprocmask";
   procedure Long_Jump (Buffer : void_Ptr; Value : int) with No_Inline, No_Return;
   --  What setjmp gives, from the result of Set_Jump.
   function Jump_Status (Jumped : int) return int is
      (if Jumped = 0 then 0 else Jump_Value) with Inline;
   function Set_Jump (Buffer : void_Ptr) return int
      with Import, Convention => Intrinsic, External_Name => "__builtin_setjmp";
   function Armed (Buffer : void_Ptr; Save_Mask : int := 0) return void_Ptr with Inline;
   LF : constant char := char'Val (10);
   --  GNAT.IO writes to C's stream. Unlike Ada.Text_IO, it leaves the buffering and a last line as they are.
   procedure Put_Char (Item : char);
   procedure Put (Text : char_Array);
   procedure Put_String (Text : char_Ptr);
   procedure New_Line;
   function Moved (Start : void_Ptr; Bytes : long) return void_Ptr is
      (System.Storage_Elements."+" (Start, System.Storage_Elements.Storage_Offset (Bytes)))
      with Inline;
   function To_Address is new Ada.Unchecked_Conversion (char_Ptr_Ptr, void_Ptr);
   function To_char_Ptr_Ptr is new Ada.Unchecked_Conversion (void_Ptr, char_Ptr_Ptr);
   function Elem (P : char_Ptr_Ptr; N : int) return char_Ptr_Ptr is
      (To_char_Ptr_Ptr (Moved (To_Address (P), long (N) * (char_Ptr'Object_Size / 8))))
      with Inline;
   subtype signed_char is Interfaces.C.signed_char;
   function To_signed_char is new Ada.Unchecked_Conversion (char, signed_char);
   function To_int (X : char) return int is (int (To_signed_char (X))) with Inline;
   function To_Address is new Ada.Unchecked_Conversion (char_Ptr, void_Ptr);
   function To_char_Ptr is new Ada.Unchecked_Conversion (void_Ptr, char_Ptr);
   function "+" (P : char_Ptr; N : int) return char_Ptr is
      (To_char_Ptr (Moved (To_Address (P), long (N) * (char'Object_Size / 8))))
      with Inline;
   --  Lets a fault end the program by its signal, as in C, instead of raising an exception.
   procedure Default_Fault_Signals;
   procedure Exit_Process (Status : int)
      with Import, Convention => C, External_Name => "exit", No_Return;
   Argument_Count : int with Import, External_Name => "gnat_argc";
   Argument_Vector : void_Ptr with Import, External_Name => "gnat_argv";
end C_Runtime;
