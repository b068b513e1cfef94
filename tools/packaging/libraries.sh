# shellcheck shell=bash
# Which of the environment's libraries a package carries, and where. The program searches lib, then the system's
# folders, then lib/spare (see the `package` preset), and so do the drivers that it loads.

: "${root:?}"

# What GDAL, PROJ, ImGui and LLVM link for features that Farshore never uses: other formats, geometry, the network and
# other window back ends. Some are under the GPL, and others would stand in for the copies that a GPU's driver wants.
unused_libraries='^lib(archive|blosc|crypto|curl|geos_c|gif|glfw|GL|kml[a-z]+|muparser|SDL2-2\.0|spatialite|xerces-c-[0-9.]+|xml2)\.so'

# A desktop has these, and its own are used. On a bare server, NVIDIA's driver finds no GPU without the first three.
spare_libraries=(libEGL.so.1 libX11.so.6 libXext.so.6 libXcursor.so.1 libXfixes.so.3 libXi.so.6 libXrandr.so.2)

needed_by() { readelf --dynamic "$1" | sed --quiet 's/.*(NEEDED).*\[\(.*\)\]/\1/p'; }

# carry PACKAGE FOLDER NAME...: copies libraries and what they need, but for glibc's and those that are carried already.
carry() {
    local package=$1 folder=$2 name copy needed unused
    shift 2
    for name in "$@"; do
        [[ -e ${prefix:?}/lib/$name && -z $(find "$package" -name "$name") ]] || continue
        copy=$package/$folder/$name
        install -D --mode=644 "$prefix/lib/$name" "$copy"
        strip --strip-unneeded "$copy"

        mapfile -t unused < <(needed_by "$copy" | grep -E "$unused_libraries")
        if ((${#unused[@]} > 0)); then
            "$root/build/package/tools/packaging/cut_libraries" "$copy" "${unused[@]/#/$prefix/lib/}"
        fi
        mapfile -t needed < <(needed_by "$copy")
        carry "$package" "$folder" "${needed[@]}"
    done
}

# Some files look for settings and plug-ins in the environment. They look in /usr instead, padded to the same length.
forget_environment() {
    local padded pattern
    padded=$(printf '%*s' "$(printf %s "$prefix" | wc --bytes)" '' | tr ' ' /)
    # shellcheck disable=SC2001 # Older shells cannot quote what they matched.
    pattern=$(sed 's/[][\.*^$|]/\\&/g' <<<"$prefix")
    grep --recursive --files-with-matches --null -F "$prefix" "$@" |
        LC_ALL=C xargs --null sed --in-place "s|$pattern|/usr${padded:4}|g"
}

gather_libraries() {
    local package=$1 needed manifest=$1/share/vulkan/icd.d/lvp_icd.x86_64.json
    mapfile -t needed < <(needed_by "$package/bin/farshore")
    carry "$package" lib "${needed[@]}" libvulkan.so.1
    carry "$package" lib/spare "${spare_libraries[@]}"

    # Nothing searches this folder. The program loads lavapipe from it only when no other driver will do.
    carry "$package" lib/software libvulkan_lvp.so
    mkdir -p "${manifest%/*}"
    sed 's|"/.*/libvulkan_lvp.so"|"../../../lib/software/libvulkan_lvp.so"|' "${lavapipe:?}" >"$manifest"
    forget_environment "$package"
}
