package dev.firn.id.autoconfigure.web;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.properties.PropertyText;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings of the HTTP API.
 *
 * @param enabled Whether to serve ids over HTTP.
 * @param basePath Path of the HTTP API, with a leading slash and no trailing one.
 * @param maxCount Most ids that one request may ask for, up to 1000000.
 */
@ConfigurationProperties("firn.web")
record FirnWebProperties(@DefaultValue("false") boolean enabled, @DefaultValue("/v1/ids") String basePath,
		@DefaultValue("10000") int maxCount) {

	/** This many ids make an answer of 22 MB, and take a quarter of a second. */
	private static final int COUNT_LIMIT = 1_000_000;

	FirnWebProperties {
		if (!basePath.matches("(/[\\w~-][\\w.~-]*+)++")) {
			throw PropertyText.refusal("firn.web.base-path", basePath, "is not a plain path.",
					"Use one like /v1/ids: a leading slash, no trailing slash, and only letters, digits and . _ ~ -");
		}
		if (maxCount < 1 || maxCount > COUNT_LIMIT) {
			throw new StartRefusedException("firn.web.max-count: " + maxCount + " is out of range.",
					"Use a value from 1 to " + COUNT_LIMIT + ".")
				.about("firn.web.max-count");
		}
	}

}
