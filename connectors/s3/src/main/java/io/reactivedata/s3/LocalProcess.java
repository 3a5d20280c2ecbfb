package io.reactivedata.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * A process, named so that another one beside it can see at once that it has died.
 *
 * @param place the same for processes that see each other's ids, or empty where the system does not tell
 */
record LocalProcess(String place, long pid) {
    static final LocalProcess CURRENT =
            new LocalProcess(here(), ProcessHandle.current().pid());

    /** The user counts too, since a system may hide the processes of others. */
    private static String here() {
        try {
            String place = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
                    + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
                    + Files.getAttribute(Path.of("/proc/self"), "unix:uid");
            return UUID.nameUUIDFromBytes(place.getBytes(UTF_8)).toString();
        } catch (IOException | RuntimeException notLinux) {
            return "";
        }
    }

    boolean isKnownDead() {
        return !place.isEmpty()
                && place.equals(CURRENT.place)
                && ProcessHandle.of(pid).isEmpty();
    }
}
