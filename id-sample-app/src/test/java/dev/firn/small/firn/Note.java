package dev.firn.small.firn;

import dev.firn.id.entity.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

@Entity
class Note {

	@Id
	@SnowflakeId
	@Nullable Long id;

	String text = "";

}
