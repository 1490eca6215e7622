#pragma once

/// Reads /proc for palpa, since a board may have no SFTP. As the program's parent, the relay also may where Yama lets no one else.
/// A question is `ID KIND OFFSET LENGTH PATH`, where KIND is f for a file, d for a directory or l for a link.
/// The answer is `aID HEX`, or `aID ERROR`. The names of a directory each end in a slash.
void answerAboutProc(const char* question);
