with Interfaces.C;

package C_Runtime is
   pragma Suppress (All_Checks);

   pragma Compile_Time_Error (
      Standard'Address_Size /= 64 or Standard.Long_Long_Float'Machine_Mantissa /= 64,
      "this code has the C layouts of x86-64 Linux");
   subtype int is Interfaces.C.int;
   type int_Array is array (int range <>) of int with Convention => C;
   subtype char is Interfaces.C.char;
   subtype char_Index is int range 0 .. int'Last;
   type char_Array is array (char_Index range <>) of aliased char with Convention => C;
   --  GNAT.IO writes to C's stream. Unlike Ada.Text_IO, it leaves the buffering and a last line as they are.
   procedure Put_Char (Item : char);
   procedure Put (Text : char_Array);
   procedure Put_Image (Image : String; Width : Natural);
   procedure Put (Item : int; Width : Natural := 0);
   LF : constant char := char'Val (10);
   procedure New_Line;
   --  Lets a fault end the program by its signal, as in C, instead of raising an exception.
   procedure Default_Fault_Signals;
   procedure Exit_Process (Status : int)
      with Import, Convention => C, External_Name => "exit", No_Return;
end C_Runtime;
