# shellcheck shell=bash
# The licences of what a package carries, from the records that the installer keeps of each conda package.

: "${root:?}"

# These leave no library of their own in the package.
compiled_in=(cli11 entt font-ttf-dejavu-sans-mono glm nlohmann_json taskflow webgpu-headers)

field_of() { sed --quiet "s/^ *\"$2\": \"\(.*\)\",\?$/\1/p" "$1" | head -n 1; }

# Lists the record of each conda package that has a part in PACKAGE.
records_for() {
    local library name
    while read -r library; do
        library=$(basename "$(realpath "${prefix:?}/lib/$library")")
        grep --files-with-matches -F "\"lib/$library\"" "$prefix"/conda-meta/*.json ||
            die "no conda package owns $library"
    done < <(find "$1/lib" -type f -printf '%f\n')
    for name in "${compiled_in[@]}"; do
        record_named "$name"
    done
}

record_named() { grep --files-with-matches "^ *\"name\": \"$1\"" "$prefix/conda-meta/$1"-*.json; }

# The texts stay in the installer's cache of unpacked packages.
texts_of() { echo "$(field_of "$1" extracted_package_dir)/info/licenses"; }

copy_license() {
    local record=$1 folder=$2 license
    license=$(field_of "$record" license)
    mkdir -p "$folder"
    if [[ $license == *GCC-exception* ]]; then
        # GCC's packages have the exception, but not the licence that it adds to.
        cp "$prefix/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION" \
            "$(texts_of "$(record_named binutils_impl_linux-64)")/COPYING3" "$folder"
    elif [[ $license == *GPL* && $license != LGPL* ]]; then
        die "${record##*/} is under $license, so it cannot be in the package"
    elif [[ $license == blessing ]]; then
        echo "SQLite is in the public domain." >"$folder/NOTICE"
    else
        cp --recursive "$(texts_of "$record")/." "$folder" ||
            die "the licence of ${record##*/} is gone from the installer's cache; delete $prefix and run again"
    fi
}

gather_licenses() {
    local folder=$1/share/licenses records record name
    install -D --mode=644 "$root/LICENSE" "$folder/farshore/LICENSE"
    records=$(records_for "$1" | sort --unique)
    while read -r record; do
        name=$(field_of "$record" name)
        copy_license "$record" "$folder/$name"
        printf '%-28s %-26s %s\n' "$name" "$(field_of "$record" version)" "$(field_of "$record" license)"
    done <<<"$records" >"$folder/INDEX.txt"
}
