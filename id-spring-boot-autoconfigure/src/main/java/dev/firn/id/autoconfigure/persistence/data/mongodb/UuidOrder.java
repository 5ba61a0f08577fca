package dev.firn.id.autoconfigure.persistence.data.mongodb;

import java.util.Arrays;
import java.util.UUID;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.Document;
import org.bson.codecs.configuration.CodecConfigurationException;
import org.bson.codecs.configuration.CodecRegistry;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/**
 * Refuses a client that would not store time-ordered UUIDs in order. Firn cannot change
 * the form itself: a query in one form finds no UUID that was stored in another.
 */
final class UuidOrder {

	private static final String SETTING = String.valueOf(SpringBootVersion.getVersion()).startsWith("3.")
			? "spring.data.mongodb.uuid-representation" : "spring.mongodb.representation.uuid";

	/** No two of its bytes are equal, so that any other order shows. */
	private static final UUID SAMPLE = UUID.fromString("00010203-0405-7607-8809-0a0b0c0d0e0f");

	private UuidOrder() {
	}

	/** A legacy form that the application has asked for by name is its own choice. */
	static void check(GeneratedAttribute attribute, CodecRegistry codecs, Environment environment) {
		BsonValue stored = store(codecs);
		boolean reordered = stored instanceof BsonBinary binary
				&& !Arrays.equals(binary.getData(), new BsonBinary(SAMPLE).getData());
		if (stored == null || (reordered && !Binder.get(environment).bind(SETTING, String.class).isBound())) {
			throw attribute.refusal(
					reordered ? "would be stored with its bytes reversed, and so not in the order of time."
							: "cannot be stored, because the MongoDB client has no UUID representation.",
					"Set " + SETTING + "=standard, or that representation on a client that you build. "
							+ "But if the database already holds any UUID in Boot 3's default form, set " + SETTING
							+ "=java-legacy, since no other setting finds those.");
		}
	}

	/** Returns null if the driver refuses to. */
	private static @Nullable BsonValue store(CodecRegistry codecs) {
		try {
			return new Document("id", SAMPLE).toBsonDocument(BsonDocument.class, codecs).get("id");
		}
		catch (CodecConfigurationException ex) {
			return null;
		}
	}

}
