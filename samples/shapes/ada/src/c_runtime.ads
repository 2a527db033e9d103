with Interfaces;
with Interfaces.C;
with System;

package C_Runtime is
   pragma Suppress (All_Checks);
   use type Interfaces.C.int;

   pragma Compile_Time_Error (
      Standard'Address_Size /= 64 or Standard.Long_Long_Float'Machine_Mantissa /= 64,
      "this code has the C layouts of x86-64 Linux");
   subtype unsigned is Interfaces.C.unsigned;
   subtype char is Interfaces.C.char;
   type char_Ptr is access all char;
   subtype long is Interfaces.C.long;
   subtype unsigned_long is Interfaces.C.unsigned_long;
   subtype int is Interfaces.C.int;
   subtype unsigned_short is Interfaces.C.unsigned_short;
   subtype signed_char is Interfaces.C.signed_char;
   subtype char_Index is int range 0 .. int'Last;
   type char_Array is array (char_Index range <>) of aliased char with Convention => C;
   subtype void_Ptr is System.Address;
   subtype double is Interfaces.C.double;
   function Shift_Left (X : unsigned; N : int) return unsigned is
      (unsigned (Interfaces.Shift_Left (Interfaces.Unsigned_32 (X), Natural (N mod 32))))
      with Inline;
   function Shift_Right (X : unsigned; N : int) return unsigned is
      (unsigned (Interfaces.Shift_Right (Interfaces.Unsigned_32 (X), Natural (N mod 32))))
      with Inline;
   type int_Array is array (int range <>) of int with Convention => C;
   LF : constant char := char'Val (10);
   nul : constant char := char'Val (0);
   type double_Array is array (int range <>) of double with Convention => C;
   --  Fails as C's assert does, by a signal. Place is "file:line: function: test".
   procedure Assert (Check : Boolean; Place : char_Array) with Inline;
   --  Lets a fault end the program by its signal, as in C, instead of raising an exception.
   procedure Default_Fault_Signals;
   procedure Exit_Process (Status : int)
      with Import, Convention => C, External_Name => "exit", No_Return;
end C_Runtime;
