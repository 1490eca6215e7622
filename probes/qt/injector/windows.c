// palpa-inject PID LIBRARY: loads the probe on a new thread of a process, so that none of its own is stopped.
// A failure prints one of palpa's error codes, a colon and the reason.
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>
// After windows.h, which it needs.
#include <tlhelp32.h>

enum { CALL_MS = 20000 };

static int fail(const char* code, const char* reason) {
  fprintf(stderr, "%s: %s (Windows error %lu)\n", code, reason, GetLastError());
  return 1;
}

static BOOL call(HANDLE process, ULONG_PTR function, void* argument, DWORD* result) {
  HANDLE thread = CreateRemoteThread(process, NULL, 0, (LPTHREAD_START_ROUTINE)function, argument, 0, NULL);
  return thread && WaitForSingleObject(thread, CALL_MS) == WAIT_OBJECT_0 && GetExitCodeThread(thread, result);
}

/// A thread's exit code holds only half of a module's address.
static ULONG_PTR baseOf(DWORD pid, const wchar_t* library) {
  const wchar_t* name = wcsrchr(library, L'\\') ? wcsrchr(library, L'\\') + 1 : library;
  HANDLE snapshot;
  do snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPMODULE, pid);
  while (snapshot == INVALID_HANDLE_VALUE && GetLastError() == ERROR_BAD_LENGTH);
  MODULEENTRY32W module = {.dwSize = sizeof module};
  for (BOOL more = Module32FirstW(snapshot, &module); more; more = Module32NextW(snapshot, &module))
    if (_wcsicmp(module.szModule, name) == 0) return (ULONG_PTR)module.modBaseAddr;
  return 0;
}

int wmain(int count, wchar_t** arguments) {
  if (count != 3) return fail("bad_input", "usage: palpa-inject PID LIBRARY");
  const DWORD pid = wcstoul(arguments[1], NULL, 10);
  const wchar_t* library = arguments[2];
  HMODULE image = LoadLibraryExW(library, NULL, DONT_RESOLVE_DLL_REFERENCES);
  const ULONG_PTR entry = image ? (ULONG_PTR)GetProcAddress(image, "palpa_qt_injected") : 0;
  if (!entry) return fail("missing_dependency", "the probe is no library for this injector's architecture");
  HANDLE process = OpenProcess(
      PROCESS_CREATE_THREAD | PROCESS_QUERY_INFORMATION | PROCESS_VM_OPERATION | PROCESS_VM_WRITE | PROCESS_VM_READ, FALSE, pid);
  if (!process) return fail(GetLastError() == ERROR_INVALID_PARAMETER ? "app_gone" : "denied", "it cannot be opened");
  const SIZE_T size = (wcslen(library) + 1) * sizeof(wchar_t);
  void* path = VirtualAllocEx(process, NULL, size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
  if (!path || !WriteProcessMemory(process, path, library, size, NULL)) return fail("denied", "its memory cannot be written");
  // kernel32 is at one address in all processes of an architecture.
  DWORD result = 0;
  if (!call(process, (ULONG_PTR)GetProcAddress(GetModuleHandleW(L"kernel32.dll"), "LoadLibraryW"), path, &result))
    return fail("app_hung", "it did not run the loader");
  VirtualFreeEx(process, path, 0, MEM_RELEASE);
  const ULONG_PTR base = baseOf(pid, library);
  if (!base) return fail("missing_dependency", "it could not load the probe");
  if (!call(process, base + (entry - (ULONG_PTR)image), NULL, &result)) return fail("app_hung", "it did not start the probe");
  return result ? 0 : fail("unsupported", "it has no QGuiApplication");
}
