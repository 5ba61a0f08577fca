package dev.firn.id.autoconfigure.mongodb;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.mapping.event.BeforeConvertCallback;

/** Fills the ids of a document that a blocking template is about to save. */
final class BlockingIdCallback extends DocumentIds implements BeforeConvertCallback<Object> {

	BlockingIdCallback(ConfigurableListableBeanFactory beans) {
		super(beans, MongoOperations.class, MongoOperations::getConverter);
	}

	@Override
	public Object onBeforeConvert(Object document, String collection) {
		return fill(document);
	}

}
