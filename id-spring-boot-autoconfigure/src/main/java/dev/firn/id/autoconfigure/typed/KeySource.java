package dev.firn.id.autoconfigure.typed;

import java.util.List;

import dev.firn.id.form.PublicIds;

/** Where a hidden type's keys come from. */
public interface KeySource {

	/** Returns the codecs that read this type. The first also writes it. */
	List<PublicIds> codecsFor(Class<?> type, String prefix);

}
