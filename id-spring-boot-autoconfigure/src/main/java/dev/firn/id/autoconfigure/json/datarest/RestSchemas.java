package dev.firn.id.autoconfigure.json.datarest;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.json.LongTypes;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.autoconfigure.typed.IdForms;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.data.rest.core.mapping.ResourceMappings;
import org.springframework.data.rest.core.mapping.ResourceMetadata;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;

/**
 * Describes ids as strings in Data REST's JSON schema. Data REST has no hook for one
 * property, and keeps the schema's parts in its own package, so this reads their fields.
 */
@ControllerAdvice
final class RestSchemas implements ResponseBodyAdvice<Object> {

	private static final String SCHEMA = "org.springframework.data.rest.webmvc.json.JsonSchema";

	private static final String CONTROLLER = "org.springframework.data.rest.webmvc.RepositorySchemaController";

	private final ObjectProvider<ResourceMappings> mappings;

	RestSchemas(ObjectProvider<ResourceMappings> mappings) {
		this.mappings = mappings;
		if (!Stream.of(SCHEMA, CONTROLLER)
			.allMatch((name) -> ClassUtils.isPresent(name, getClass().getClassLoader()))) {
			LogFactory.getLog(getClass())
				.warn("Firn does not know this version of Spring Data REST's JSON schema, which may describe ids as numbers.");
		}
	}

	@Override
	public boolean supports(MethodParameter returnType, Class<? extends HttpMessageConverter<?>> converter) {
		return returnType.getDeclaringClass().getName().equals(CONTROLLER);
	}

	@Override
	public @Nullable Object beforeBodyWrite(@Nullable Object body, MethodParameter returnType, MediaType contentType,
			Class<? extends HttpMessageConverter<?>> converter, ServerHttpRequest request,
			ServerHttpResponse response) {
		if (body != null && body.getClass().getName().equals(SCHEMA)) {
			String repository = Objects.requireNonNull(StringUtils.getFilename(request.getURI().getPath()));
			for (ResourceMetadata resource : this.mappings.getObject()) {
				if (resource.isExported() && resource.getPath().matches(repository)) {
					mend(resource.getDomainType(), map(body, "container.properties"),
							map(body, "definitions.definitions"));
				}
			}
		}
		return body;
	}

	private void mend(Class<?> owner, Map<String, Object> properties, Map<String, Object> definitions) {
		ReflectionUtils.doWithFields(owner, (field) -> properties.forEach((name, property) -> {
			if (!isNamed(field, name)) {
				return;
			}
			ResolvableType type = ResolvableType.forField(field, owner);
			Class<?> held = LongTypes.innermost(type);
			String key = StringUtils.uncapitalize(held.getSimpleName());
			IdAnnotations marking = IdAnnotations.of(owner, field.getName());
			if (IdForms.isTyped(held) ? marking != IdAnnotations.NUMBER
					: LongTypes.fill(type) && marking == IdAnnotations.STRING) {
				asString(new DirectFieldAccessor(property), held == type.toClass());
			}
			else if (held != owner && definitions.get(key) != null) {
				mend(held, map(definitions.get(key), "properties.properties"), definitions);
			}
		}));
	}

	private static void asString(DirectFieldAccessor property, boolean single) {
		if (single) {
			property.setPropertyValue("type", "string");
			property.setPropertyValue("reference", null);
		}
		else if (property.getPropertyValue("items") != null) {
			property.setPropertyValue("items", Map.of("type", "string"));
		}
	}

	/** Whatever the naming strategy. */
	private static boolean isNamed(Field field, String name) {
		JsonProperty renamed = field.getAnnotation(JsonProperty.class);
		return (renamed != null && !renamed.value().isEmpty()) ? renamed.value().equals(name)
				: PropertyText.uniform(field.getName()).equals(PropertyText.uniform(name));
	}

	@SuppressWarnings("unchecked")
	private static Map<String, Object> map(Object part, String path) {
		return (Map<String, Object>) Objects.requireNonNull(new DirectFieldAccessor(part).getPropertyValue(path));
	}

}
