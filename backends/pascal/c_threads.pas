// Gives each thread its own threadvars. Unlike cthreads, it leaves the floating-point state of the threads that C
// starts as it is, and a library that uses it can be unloaded while they still run.
unit c_threads;
{$i like_c.inc}

interface

implementation

function calloc(count, size: SizeUInt): Pointer; cdecl; external;
procedure free(block: Pointer); cdecl; external;
function pthread_key_create(out key: UInt32; release: Pointer): Int32; cdecl; external;
function pthread_key_delete(key: UInt32): Int32; cdecl; external;
function pthread_getspecific(key: UInt32): Pointer; cdecl; external;
function pthread_setspecific(key: UInt32; value: Pointer): Int32; cdecl; external;

const
  Alignment = 16;
  ReleaseRounds = 4; // PTHREAD_DESTRUCTOR_ITERATIONS

var
  key: UInt32;
  blockSize: UInt32 = Alignment; // a block starts with the number of times that its thread has released it
  lastBlock: PByte; // of the thread that unloads the library
  manager: TThreadManager;

procedure Place(var offset: DWord; size: DWord);
begin
  offset := blockSize;
  blockSize := Align(blockSize + size, Alignment);
end;

// Waits for the last round, since the destructors of other keys may still use the variables.
procedure Release(block: PByte); cdecl;
begin
  Inc(block^);
  if block^ < ReleaseRounds then
    pthread_setspecific(key, block)
  else
    free(block);
end;

procedure Allocate;
begin
  pthread_setspecific(key, calloc(1, blockSize));
end;

function Locate(offset: DWord): Pointer;
begin
  if lastBlock <> nil then
    Exit(lastBlock + offset);
  if pthread_getspecific(key) = nil then
    Allocate;
  Result := PByte(pthread_getspecific(key)) + offset;
end;

initialization
  if pthread_key_create(key, @Release) <> 0 then
    RunError(203);
  GetThreadManager(manager);
  manager.InitThreadVar := @Place;
  manager.AllocateThreadVars := @Allocate;
  manager.RelocateThreadVar := @Locate;
  SetThreadManager(manager);
  InitThreadVars(@Locate);

finalization
  lastBlock := Locate(0);
  pthread_key_delete(key);
end.
