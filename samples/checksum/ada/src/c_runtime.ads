with Ada.Unchecked_Conversion;
with Interfaces;
with Interfaces.C;
with System;
with System.Storage_Elements;

package C_Runtime is
   pragma Suppress (All_Checks);
   use type Interfaces.C.int, Interfaces.C.long;

   pragma Compile_Time_Error (
      Standard'Address_Size /= 64 or Standard.Long_Long_Float'Machine_Mantissa /= 64,
      "this code has the C layouts of x86-64 Linux");
   subtype unsigned is Interfaces.C.unsigned;
   subtype long is Interfaces.C.long;
   subtype unsigned_long is Interfaces.C.unsigned_long;
   subtype int is Interfaces.C.int;
   subtype char is Interfaces.C.char;
   type char_Ptr is access all char;
   subtype unsigned_short is Interfaces.C.unsigned_short;
   subtype signed_char is Interfaces.C.signed_char;
   subtype char_Index is int range 0 .. int'Last;
   type char_Array is array (char_Index range <>) of aliased char with Convention => C;
   subtype void_Ptr is System.Address;
   type unsigned_Array is array (int range <>) of unsigned with Convention => C;
   function Shift_Right (X : unsigned; N : int) return unsigned is
      (unsigned (Interfaces.Shift_Right (Interfaces.Unsigned_32 (X), Natural (N mod 32))))
      with Inline;
   subtype unsigned_char is Interfaces.C.unsigned_char;
   type unsigned_char_Ptr is access all unsigned_char;
   function Moved (Start : void_Ptr; Bytes : long) return void_Ptr is
      (System.Storage_Elements."+" (Start, System.Storage_Elements.Storage_Offset (Bytes)))
      with Inline;
   function To_Address is new Ada.Unchecked_Conversion (unsigned_char_Ptr, void_Ptr);
   function To_unsigned_char_Ptr is new Ada.Unchecked_Conversion (void_Ptr, unsigned_char_Ptr);
   function "+" (P : unsigned_char_Ptr; N : int) return unsigned_char_Ptr is
      (To_unsigned_char_Ptr (Moved (To_Address (P), long (N) * (unsigned_char'Object_Size / 8))))
      with Inline;
   LF : constant char := char'Val (10);
   nul : constant char := char'Val (0);
   function Shift_Left (X : unsigned; N : int) return unsigned is
      (unsigned (Interfaces.Shift_Left (Interfaces.Unsigned_32 (X), Natural (N mod 32))))
      with Inline;
   type char_Ptr_Ptr is access all char_Ptr;
   function As_char_Ptr is new Ada.Unchecked_Conversion (void_Ptr, char_Ptr);
   --  The address of a literal or a constant, which lasts as long as the program.
   function C_Str (Text : char_Array) return char_Ptr is (As_char_Ptr (Text'Address)) with Inline;
   function To_Address is new Ada.Unchecked_Conversion (char_Ptr_Ptr, void_Ptr);
   function To_char_Ptr_Ptr is new Ada.Unchecked_Conversion (void_Ptr, char_Ptr_Ptr);
   function Elem (P : char_Ptr_Ptr; N : int) return char_Ptr_Ptr is
      (To_char_Ptr_Ptr (Moved (To_Address (P), long (N) * (char_Ptr'Object_Size / 8))))
      with Inline;
   --  Lets a fault end the program by its signal, as in C, instead of raising an exception.
   procedure Default_Fault_Signals;
   procedure Exit_Process (Status : int)
      with Import, Convention => C, External_Name => "exit", No_Return;
   Argument_Count : int with Import, External_Name => "gnat_argc";
   Argument_Vector : void_Ptr with Import, External_Name => "gnat_argv";
end C_Runtime;
