package dev.firn.id.autoconfigure.persistence.data.mongodb;

import java.util.function.Predicate;
import java.util.stream.Stream;

import org.bson.codecs.configuration.CodecRegistry;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.convert.MongoConverter;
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

	@Override
	Stream<CodecRegistry> codecs(ListableBeanFactory beans, Predicate<MongoConverter> wanted) {
		return beans.getBeanProvider(MongoTemplate.class)
			.stream()
			.filter((template) -> wanted.test(template.getConverter()))
			.map((template) -> template.getMongoDatabaseFactory().getCodecRegistry());
	}

}
