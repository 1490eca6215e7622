#pragma once

namespace palpa {

/// Lets palpa attach to this program, for the user who runs it. Call it once the QGuiApplication exists.
void start();

} // namespace palpa
