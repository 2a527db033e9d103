with Interfaces.C.Strings;

package body $UNIT is
   use Interfaces.C;
   use type System.Address;

   function dlopen (Path : char_array; Flags : int) return System.Address
      with Import, Convention => C, External_Name => "dlopen";
   function dlsym (Library : System.Address; Name : char_array) return System.Address
      with Import, Convention => C, External_Name => "dlsym";
   function dlerror return Strings.chars_ptr
      with Import, Convention => C, External_Name => "dlerror";

   RTLD_NOW : constant := 2;

   Addresses : array (int range 0 .. $COUNT - 1) of System.Address := (others => System'To_Address (0))
      with Atomic_Components;

   function Symbol (Index : int) return String is
   begin
      case Index is
$SYMBOLS         when others => return "";
      end case;
   end Symbol;

   procedure Load_Library (Path : String) is
      Library : constant System.Address := dlopen (To_C (Path), RTLD_NOW);
   begin
      if Library = System.Null_Address then
         raise Load_Error with Strings.Value (dlerror);
      end if;
      for Index in Addresses'Range loop
         Addresses (Index) := dlsym (Library, To_C (Symbol (Index)));
      end loop;
   end Load_Library;

   function Has_Symbol (Name : String) return Boolean is
      (for some Index in Addresses'Range =>
         Addresses (Index) /= System.Null_Address and then Symbol (Index) = Name);

   function $ADDRESS (Index : int) return System.Address is
      Address : constant System.Address := Addresses (Index);
   begin
      if Address = System.Null_Address then
         raise Load_Error with "no library with the symbol " & Symbol (Index) & " is loaded";
      end if;
      return Address;
   end $ADDRESS;
end $UNIT;
