package dev.firn.id.autoconfigure.actuator.console;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.MimeType;

/** The page's files, which lie beside this class where no static handler serves them. */
final class PageFiles {

	private static final Pattern NAME = Pattern.compile("[a-z]{1,20}\\.(html|css|js|svg)");

	private static final Map<String, String> TYPES = Map.of("html", "text/html", "css", "text/css", "js",
			"text/javascript", "svg", "image/svg+xml");

	private PageFiles() {
	}

	static Optional<WebEndpointResponse<Object>> find(String name) {
		Matcher matcher = NAME.matcher(name);
		ClassPathResource file = new ClassPathResource(name, PageFiles.class);
		if (!matcher.matches() || !file.exists()) {
			return Optional.empty();
		}
		try {
			return Optional.of(new WebEndpointResponse<>(file.getContentAsByteArray(),
					MimeType.valueOf(TYPES.get(matcher.group(1)) + ";charset=UTF-8")));
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	static final class Hints implements RuntimeHintsRegistrar {

		@Override
		public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
			TYPES.keySet()
				.forEach((type) -> hints.resources()
					.registerPattern("dev/firn/id/autoconfigure/actuator/console/*." + type));
		}

	}

}
