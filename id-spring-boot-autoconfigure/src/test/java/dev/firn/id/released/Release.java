package dev.firn.id.released;

import java.io.IOException;
import java.nio.charset.StandardCharsets;

import org.springframework.core.io.ClassPathResource;

/**
 * A release, and the dumps of the stores in which its own jars played the
 * {@link History}. Never edit those files.
 */
enum Release {

	FIRST("098b166"),

	/** Adds marks, receipts, the functions that read an id, MongoDB and Kubernetes. */
	SECOND("b906fd2");

	private final String commit;

	Release(String commit) {
		this.commit = commit;
	}

	String dumpOf(Store store) throws IOException {
		return new ClassPathResource(this.commit + "/" + store.fixture(), Release.class)
			.getContentAsString(StandardCharsets.UTF_8);
	}

	<S extends Store> S loadedInto(S store) throws Exception {
		store.load(dumpOf(store));
		return store;
	}

}
