package dev.firn.id.internal.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;

/** This machine's name. Avoids InetAddress, whose name lookup can hang. */
public final class HostName {

	private HostName() {
	}

	/**
	 * Asks the environment, and then the kernel.
	 * @param variables gives an environment variable's value
	 */
	public static Optional<String> find(Function<String, @Nullable String> variables) {
		for (String variable : new String[] { "HOSTNAME", "COMPUTERNAME" }) {
			String name = variables.apply(variable);
			if (name != null && !name.isBlank()) {
				return Optional.of(name.strip());
			}
		}
		try {
			return Optional.of(Files.readString(Path.of("/proc/sys/kernel/hostname")).strip());
		}
		catch (IOException ex) {
			return Optional.empty();
		}
	}

}
