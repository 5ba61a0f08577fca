package dev.firn.id.autoconfigure.internal.jackson3;

import tools.jackson.core.JsonGenerator;
import tools.jackson.core.util.JsonGeneratorDelegate;

/** Writes longs as strings, and all else as it comes. */
final class QuotingGenerator extends JsonGeneratorDelegate {

	QuotingGenerator(JsonGenerator out) {
		super(out, false);
	}

	@Override
	public JsonGenerator writeNumber(long id) {
		return writeString(Long.toString(id));
	}

	@Override
	public JsonGenerator writeArray(long[] ids, int offset, int length) {
		writeStartArray(ids, length);
		for (int i = offset; i < offset + length; i++) {
			writeNumber(ids[i]);
		}
		return writeEndArray();
	}

}
